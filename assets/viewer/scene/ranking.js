// The fields of the function table, and the order of its rows.
import { subjectOf } from "../data/subject.js";

/** @import { Metric } from "../data/contract.js" */
/** @import { Subject } from "../data/subject.js" */

/**
 * @typedef {object} Field
 * @property {string} id
 * @property {string} title
 * @property {"name" | "cost" | "change" | "count"} kind
 * @property {Metric} metric
 * @property {(frame: number) => number} value
 */

/**
 * @param {Subject[]} functions Costs by frame.
 * @param {string} metricId
 * @returns {Field[]}
 */
export function tableFields(functions, metricId) {
    const { metric, shown, base } = subjectOf(functions, metricId);
    /** @type {Field[]} */
    const fields = [{ id: "name", title: "Function", kind: "name", metric, value: (frame) => -frame }];
    for (const [id, title] of /** @type {const} */ ([
        ["own", "Own"],
        ["total", "Total"],
    ])) {
        fields.push({ id, title, kind: "cost", metric, value: (frame) => shown[id][frame] });
        if (!base) continue;
        const value = (/** @type {number} */ frame) => shown[id][frame] - base[id][frame];
        fields.push({ id: `${id}-change`, title: "Change", kind: "change", metric, value });
    }
    const calls = subjectOf(functions, "entries");
    if (!base && calls.metric.id === "entries" && calls.metric !== metric) {
        fields.push({
            id: "calls",
            title: "Calls",
            kind: "count",
            metric: calls.metric,
            value: (frame) => calls.shown.own[frame],
        });
    }
    return fields;
}

/**
 * The field of that id; otherwise own cost, or in a diff its change.
 * @param {Field[]} fields
 * @param {string} id
 */
export function sortingField(fields, id) {
    return fields.find((field) => field.id === id) ?? fields.find(({ kind }) => kind === "change") ?? fields[1];
}

/**
 * The functions that have cost or calls, largest value first. A change ranks by its size, in either direction.
 * @param {Subject[]} functions Costs by frame.
 * @param {string} metricId
 * @param {Field} field
 * @param {(frame: number) => boolean} isListed
 */
export function rankFunctions(functions, metricId, field, isListed) {
    const { shown, base } = subjectOf(functions, metricId);
    const relevant = functions.filter(({ metric }) => metric.id === metricId || metric.id === "entries");
    const occurs = (/** @type {number} */ frame) =>
        relevant.some((costs) => costs.shown.total[frame] || costs.base?.total[frame]);
    const keys = shown.total.map((_, frame) =>
        field.kind === "change" ? Math.abs(field.value(frame)) : field.value(frame),
    );
    const ties = shown.total.map((total, frame) => Math.abs(total - (base?.total[frame] ?? 0)));
    return [...shown.total.keys()]
        .filter((frame) => occurs(frame) && isListed(frame))
        .sort((a, b) => keys[b] - keys[a] || ties[b] - ties[a]);
}
