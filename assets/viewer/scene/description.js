// The figures given for a box, a function or a search.
import { formatAmount, formatDuration, formatGrowth, formatShare } from "./format.js";
import { subjectOf } from "../data/subject.js";

/** @import { Branch } from "../data/branches.js" */
/** @import { Metric } from "../data/contract.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { Scene, Zoomed } from "./scene.js" */
/** @import { Costs } from "../data/tree.js" */

/** @typedef {{own: number, total: number}} Amounts */
/** @typedef {{metric: Metric, shown: Amounts, base: Amounts | null}} Figures */

/**
 * @typedef {object} Description
 * @property {number} frame
 * @property {Figures[]} figures For every metric.
 * @property {Figures} drawn For the metric on show.
 * @property {[value: string, meaning: string][]} facts The first is its share of the whole.
 */

/**
 * @param {Subject[]} subjects
 * @param {Subject} drawn
 * @param {(costs: Costs) => Amounts} read
 */
function figuresOf(subjects, drawn, read) {
    const figures = subjects.map(({ metric, shown, base }) => ({
        metric,
        shown: read(shown),
        base: base && read(base),
    }));
    return { figures, drawn: figures[subjects.indexOf(drawn)] };
}

/**
 * @param {Scene} scene
 * @param {Branch} branch
 * @returns {Description}
 */
export function describeBranch({ subjects, subject, zoomed, axis }, branch) {
    const total = branch.total(subject.shown);
    /** @type {Description["facts"]} */
    const facts = [[formatShare(total, subject.whole), "of all"]];
    if (zoomed) facts.push([formatShare(zoomed.costOf(branch), zoomed.cost), "of zoom"]);
    if (branch.parent) facts.push([formatShare(total, branch.parent.total(subject.shown)), "of parent"]);
    if (axis?.timed) {
        const [from, to] = axis.rangeOf(branch);
        facts.push([formatDuration(to - from), `long, starting at ${formatDuration(axis.origin + from)}`]);
    }
    const read = (/** @type {Costs} */ costs) => ({ own: branch.own(costs), total: branch.total(costs) });
    return { frame: branch.frame, facts, ...figuresOf(subjects, subject, read) };
}

/**
 * @param {Subject[]} functions Costs by frame.
 * @param {string} metric
 * @param {number} frame
 * @returns {Description}
 */
export function describeFunction(functions, metric, frame) {
    const subject = subjectOf(functions, metric);
    const read = (/** @type {Costs} */ { own, total }) => ({ own: own[frame], total: total[frame] });
    const { own, total } = read(subject.shown);
    return {
        frame,
        facts: [
            [formatShare(total, subject.whole), "of all"],
            [formatShare(own, subject.whole), "in the function itself"],
        ],
        ...figuresOf(functions, subject, read),
    };
}

/**
 * "1.20 s · 34.50%", or in a diff "1.20 s → 600 ms · −50.00%".
 * @param {Metric} metric
 * @param {number | null} base
 * @param {number} shown
 * @param {string} share
 */
export function costInBrief(metric, base, shown, share) {
    const amount = formatAmount(metric, shown);
    if (base === null) return `${amount} · ${share}`;
    return `${formatAmount(metric, base)} → ${amount} · ${formatGrowth(base, shown)}`;
}

/**
 * What the marked frames cost, or null when they cost nothing.
 * @param {Scene} scene
 * @param {Zoomed | null} zoomed
 * @param {Uint8Array} marked
 */
export function matchSummary({ subject: { metric, base, shown, whole }, matchedCost }, zoomed, marked) {
    const [earlier, cost] = [base && matchedCost(marked, base), matchedCost(marked, shown)];
    if (!earlier && !cost) return null;
    const ofZoom = zoomed ? ` · ${formatShare(zoomed.matchedCost(marked), zoomed.cost)} of zoom` : "";
    return `Matched ${costInBrief(metric, earlier, cost, `${formatShare(cost, whole)} of all`)}${ofZoom}`;
}
