// The figures given for a box, a function or a search.
import { formatAmount, formatDuration, formatGrowth, formatShare } from "./format.js";
import { measureOf } from "./profile.js";

/** @import { Branch } from "./branches.js" */
/** @import { Metric } from "./data.js" */
/** @import { Measure } from "./profile.js" */
/** @import { Scene, Zoomed } from "./scene.js" */
/** @import { Costs } from "./tree.js" */

/** @typedef {{own: number, total: number}} Amounts */
/** @typedef {{metric: Metric, after: Amounts, before: Amounts | null}} Figures */

/**
 * @typedef {object} Subject
 * @property {number} frame
 * @property {Figures[]} figures For every metric.
 * @property {Figures} drawn For the metric on show.
 * @property {[value: string, meaning: string][]} facts The first is its share of the whole.
 */

/**
 * @param {Measure[]} measures
 * @param {Measure} drawn
 * @param {(costs: Costs) => Amounts} read
 */
function figuresOf(measures, drawn, read) {
    const figures = measures.map(({ metric, after, before }) => ({
        metric,
        after: read(after),
        before: before && read(before),
    }));
    return { figures, drawn: figures[measures.indexOf(drawn)] };
}

/**
 * @param {Scene} scene
 * @param {Branch} branch
 * @returns {Subject}
 */
export function branchSubject({ measures, measure, zoomed, axis }, branch) {
    const total = branch.total(measure.after);
    /** @type {Subject["facts"]} */
    const facts = [[formatShare(total, measure.whole), "of all"]];
    if (zoomed) facts.push([formatShare(zoomed.costOf(branch), zoomed.cost), "of zoom"]);
    if (branch.parent) facts.push([formatShare(total, branch.parent.total(measure.after)), "of parent"]);
    if (axis?.timed) {
        const [from, to] = axis.rangeOf(branch);
        facts.push([formatDuration(to - from), `long, starting at ${formatDuration(axis.origin + from)}`]);
    }
    const read = (/** @type {Costs} */ costs) => ({ own: branch.own(costs), total: branch.total(costs) });
    return { frame: branch.frame, facts, ...figuresOf(measures, measure, read) };
}

/**
 * @param {Measure[]} functions Costs by frame.
 * @param {string} metric
 * @param {number} frame
 * @returns {Subject}
 */
export function functionSubject(functions, metric, frame) {
    const measure = measureOf(functions, metric);
    const read = (/** @type {Costs} */ { own, total }) => ({ own: own[frame], total: total[frame] });
    const { own, total } = read(measure.after);
    return {
        frame,
        facts: [
            [formatShare(total, measure.whole), "of all"],
            [formatShare(own, measure.whole), "in the function itself"],
        ],
        ...figuresOf(functions, measure, read),
    };
}

/**
 * "1.20 s · 34.50%", or in a diff "1.20 s → 600 ms · −50.00%".
 * @param {Metric} metric
 * @param {number | null} before
 * @param {number} after
 * @param {string} share
 */
export function costInBrief(metric, before, after, share) {
    const amount = formatAmount(metric, after);
    if (before === null) return `${amount} · ${share}`;
    return `${formatAmount(metric, before)} → ${amount} · ${formatGrowth(before, after)}`;
}

/**
 * What the marked frames cost, or null when they cost nothing.
 * @param {Scene} scene
 * @param {Zoomed | null} zoomed
 * @param {Uint8Array} marked
 */
export function matchSummary({ measure: { metric, before, after, whole }, matchedCost }, zoomed, marked) {
    const [earlier, cost] = [before && matchedCost(marked, before), matchedCost(marked, after)];
    if (!earlier && !cost) return null;
    const ofZoom = zoomed ? ` · ${formatShare(zoomed.matchedCost(marked), zoomed.cost)} of zoom` : "";
    return `Matched ${costInBrief(metric, earlier, cost, `${formatShare(cost, whole)} of all`)}${ofZoom}`;
}
