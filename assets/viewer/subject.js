// The figures that the details panel and the tooltip give for a box or a function.
import { formatDuration, formatShare } from "./format.js";
import { measureOf } from "./profile.js";

/** @import { Branch } from "./branches.js" */
/** @import { Metric } from "./data.js" */
/** @import { Measure } from "./profile.js" */
/** @import { Scene } from "./scene.js" */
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
        facts.push([formatDuration(to - from), `from ${formatDuration(axis.origin + from)}`]);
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
