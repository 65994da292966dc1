// Subjects: the costs on show, and those that they are compared with.
import { diffWeights, functionCosts, withTotals, withoutStacksThrough } from "./tree.js";

/** @import { Metric, OwnFix } from "./contract.js" */
/** @import { Range } from "./track.js" */
/** @import { Costs, Tree } from "./tree.js" */

/**
 * One metric's own costs by node: of one run, census or range.
 * @typedef {object} Column
 * @property {Metric} metric
 * @property {Float64Array} own
 * @property {OwnFix[]} fixes
 * @property {boolean} exact False for estimates.
 * @property {number} position Of its census or run, or -1.
 * @property {Range | null} range The part of the run that it is taken from; null for all.
 */

/** @typedef {Metric & {exact: boolean}} Notation How figures are written. */

/**
 * The shown column and perhaps a base column, summed. It is a comparison if it has a base.
 * @typedef {object} Subject
 * @property {Metric} metric
 * @property {Costs} shown
 * @property {Costs | null} base
 * @property {number} whole What 100% stands for.
 * @property {ColumnPair} columns
 * @property {Record<"shown" | "base" | "change", Notation>} notation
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
 * The subjects whose figures may stand beside this one's. A metric with no times cannot follow a
 * range, nor a flow the comparison of two censuses.
 * @param {Subject[]} subjects
 * @param {Subject} subject
 */
export function peersOf(subjects, { base, columns }) {
    return subjects.filter((other) => !other.base === !base && !other.columns.shown.range === !columns.shown.range);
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
    const [exact, exactBase] = [columns.shown.exact, columns.base?.exact ?? true];
    return {
        metric,
        shown,
        base: columns.base && sum(columns.base),
        whole: metric.whole || shown.total[0],
        columns,
        notation: {
            shown: { ...metric, exact },
            base: { ...metric, exact: exactBase },
            change: { ...metric, exact: exact && exactBase },
        },
    };
}

/**
 * The same subject with its costs by frame.
 * @param {Tree} tree
 * @param {Subject} subject
 * @param {{frameCount: number, hidden: Uint8Array | null}} frames
 * @returns {Subject}
 */
export function sumByFunction(tree, subject, { frameCount, hidden }) {
    const { columns } = subject;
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
