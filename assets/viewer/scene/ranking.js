// The fields of the function table, and the order of its rows.
import { CALLS_ID } from "../data/contract.js";
import { subjectOf } from "../data/subject.js";

/** @import { Metric } from "../data/contract.js" */
/** @import { Costs } from "../data/tree.js" */
/** @import { Subject } from "../data/subject.js" */

/**
 * @typedef {object} Field
 * @property {string} id
 * @property {string} title
 * @property {"name" | "cost" | "figure" | "change" | "count"} kind A cost comes with its share; a figure is bare.
 * @property {Metric} metric
 * @property {(frame: number) => number} value
 * @property {number} [whole] What a cost's share is of.
 * @property {(frame: number) => number} [before] What a change started from.
 */

/**
 * @typedef {object} Sorting
 * @property {Field} field
 * @property {boolean} bySize Whether changes in either direction rank alike.
 */

/**
 * @param {keyof Costs} cost
 * @param {Metric} metric
 * @param {Float64Array} before
 * @param {Float64Array} after
 * @returns {Field}
 */
export function changeField(cost, metric, before, after) {
    const value = (/** @type {number} */ frame) => after[frame] - before[frame];
    return { id: `${cost}-change`, title: "Change", kind: "change", metric, value, before: (frame) => before[frame] };
}

/**
 * @param {Metric} metric
 * @param {Float64Array} calls
 * @returns {Field}
 */
export function callsField(metric, calls) {
    return { id: "calls", title: "Calls", kind: "count", metric, value: (frame) => calls[frame] };
}

/**
 * @param {Subject[]} functions Costs by frame.
 * @param {string} metricId
 * @returns {Field[]}
 */
export function tableFields(functions, metricId) {
    const { metric, shown, base, whole } = subjectOf(functions, metricId);
    const kind = base ? "figure" : "cost";
    /** @type {(id: string, title: string, costs: Float64Array) => Field} */
    const cost = (id, title, costs) => ({ id, title, kind, metric, whole, value: (frame) => costs[frame] });
    /** @type {Field} */
    const name = { id: "name", title: "Function", kind: "name", metric, value: (frame) => -frame };
    const total = cost("total", "Total", shown.total);
    if (base) {
        const own = [cost("own-before", "Own before", base.own), cost("own", "after", shown.own)];
        return [
            name,
            ...own,
            changeField("own", metric, base.own, shown.own),
            total,
            changeField("total", metric, base.total, shown.total),
        ];
    }
    const calls = functions.filter((other) => other.metric.id === CALLS_ID && other.metric !== metric);
    return [
        name,
        cost("own", "Own", shown.own),
        total,
        ...calls.map((other) => callsField(other.metric, other.shown.own)),
    ];
}

/**
 * The state's `sort` for a change with its sign.
 * @param {Field} field
 */
function growthId({ id }) {
    return id.replace("-change", "-growth");
}

/**
 * What the state's `sort` names; otherwise own cost, or in a comparison the size of its change.
 * @param {Field[]} fields
 * @param {string} sort
 * @returns {Sorting}
 */
export function sortingOf(fields, sort) {
    const named = fields.find((field) => field.id === sort || growthId(field) === sort);
    const field = named ?? fields.find(({ kind }) => kind === "change") ?? fields[1];
    return { field, bySize: field.kind === "change" && sort !== growthId(field) };
}

/**
 * What a click on a field's title asks for. A change goes from largest, to most grown, to most shrunk.
 * @param {Field} field
 * @param {Sorting} sorting
 * @param {boolean} flip
 */
export function nextSort(field, sorting, flip) {
    if (field !== sorting.field || (flip && !sorting.bySize)) return { sort: field.id, flip: false };
    return { sort: growthId(field), flip: !sorting.bySize };
}

/**
 * The functions that have cost or calls, largest value first.
 * @param {Subject[]} functions Costs by frame.
 * @param {string} metricId
 * @param {Sorting} sorting
 * @param {(frame: number) => boolean} isListed
 */
export function rankFunctions(functions, metricId, { field, bySize }, isListed) {
    const { shown, base } = subjectOf(functions, metricId);
    const relevant = functions.filter(({ metric }) => metric.id === metricId || metric.id === CALLS_ID);
    const occurs = (/** @type {number} */ frame) =>
        relevant.some((costs) => costs.shown.total[frame] || costs.base?.total[frame]);
    const keys = shown.total.map((_, frame) => (bySize ? Math.abs(field.value(frame)) : field.value(frame)));
    const ties = shown.total.map((total, frame) => Math.abs(total - (base?.total[frame] ?? 0)));
    return [...shown.total.keys()]
        .filter((frame) => occurs(frame) && isListed(frame))
        .sort((a, b) => keys[b] - keys[a] || ties[b] - ties[a]);
}
