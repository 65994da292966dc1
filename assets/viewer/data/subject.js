// Subjects: the costs on show, and those that they are compared with.
import { diffWeights, functionCosts, withTotals, withoutStacksThrough } from "./tree.js";

/** @import { Metric, OwnFix } from "./contract.js" */
/** @import { Costs, Tree } from "./tree.js" */

/**
 * One metric's own costs by node, of one run.
 * @typedef {object} Column
 * @property {Metric} metric
 * @property {Float64Array} own
 * @property {OwnFix[]} fixes
 */

/**
 * The shown column and perhaps a base column, summed. It is a comparison if it has a base.
 * @typedef {object} Subject
 * @property {Metric} metric
 * @property {Costs} shown
 * @property {Costs | null} base
 * @property {number} whole What 100% stands for.
 */

/** @typedef {{shown: Column, base: Column | null}} ColumnPair */

/**
 * @template {{metric: Metric}} Item
 * @param {Item[]} subjects
 * @param {string} id
 */
export function subjectOf(subjects, id) {
    return subjects.find(({ metric }) => metric.id === id) ?? subjects[0];
}

/**
 * @param {Tree} tree
 * @param {ColumnPair} columns
 * @param {Uint8Array | null} hidden By frame: the stacks through these are dropped.
 * @returns {Subject}
 */
export function sumByNode(tree, columns, hidden) {
    const sum = (/** @type {Column} */ { own }) =>
        withTotals(tree, hidden ? withoutStacksThrough(tree, own, hidden) : own);
    const { metric } = columns.shown;
    const shown = sum(columns.shown);
    return { metric, shown, base: columns.base && sum(columns.base), whole: metric.whole || shown.total[0] };
}

/**
 * The same subject with its costs by frame.
 * @param {Tree} tree
 * @param {Subject} subject
 * @param {ColumnPair} columns
 * @param {{frameCount: number, hidden: Uint8Array | null}} frames
 * @returns {Subject}
 */
export function sumByFunction(tree, subject, columns, { frameCount, hidden }) {
    const sum = (/** @type {Costs} */ costs, /** @type {Column} */ { fixes }) =>
        functionCosts(
            tree,
            costs,
            frameCount,
            fixes.filter(([frame]) => !hidden?.[frame]),
        );
    const base = subject.base && columns.base && sum(subject.base, columns.base);
    return { ...subject, shown: sum(subject.shown, columns.shown), base };
}

/**
 * What sets the widths.
 * @param {Tree} tree
 * @param {Subject} subject
 * @param {keyof Costs} carried The cost that boxes stand for: `own` where stacks merge from the leaves.
 */
export function weightsOf(tree, { shown, base }, carried) {
    return base ? diffWeights(tree, base, shown, carried) : shown;
}
