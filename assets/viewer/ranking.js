// The columns of the function table, and the order of its rows.
import { measureOf } from "./profile.js";

/** @import { Metric } from "./data.js" */
/** @import { Measure } from "./profile.js" */

/**
 * @typedef {object} TableColumn
 * @property {string} id
 * @property {string} title
 * @property {"name" | "cost" | "change" | "count"} kind
 * @property {Metric} metric
 * @property {(frame: number) => number} value
 */

/**
 * @param {Measure[]} functions Costs by frame.
 * @param {string} metricId
 * @returns {TableColumn[]}
 */
export function tableColumns(functions, metricId) {
    const { metric, after, before } = measureOf(functions, metricId);
    /** @type {TableColumn[]} */
    const columns = [{ id: "name", title: "Function", kind: "name", metric, value: (frame) => -frame }];
    for (const [id, title] of /** @type {const} */ ([
        ["own", "Own"],
        ["total", "Total"],
    ])) {
        columns.push({ id, title, kind: "cost", metric, value: (frame) => after[id][frame] });
        if (!before) continue;
        const value = (/** @type {number} */ frame) => after[id][frame] - before[id][frame];
        columns.push({ id: `${id}-change`, title: "Change", kind: "change", metric, value });
    }
    const calls = measureOf(functions, "entries");
    if (!before && calls.metric.id === "entries" && calls.metric !== metric) {
        columns.push({
            id: "calls",
            title: "Calls",
            kind: "count",
            metric: calls.metric,
            value: (frame) => calls.after.own[frame],
        });
    }
    return columns;
}

/**
 * The column of that id; otherwise own cost, or in a diff its change.
 * @param {TableColumn[]} columns
 * @param {string} id
 */
export function sortingColumn(columns, id) {
    return columns.find((column) => column.id === id) ?? columns.find(({ kind }) => kind === "change") ?? columns[1];
}

/**
 * The functions that have cost or calls, largest value first. A change ranks by its size, in either direction.
 * @param {Measure[]} functions Costs by frame.
 * @param {string} metricId
 * @param {TableColumn} column
 * @param {(frame: number) => boolean} isListed
 */
export function rankFunctions(functions, metricId, column, isListed) {
    const { after } = measureOf(functions, metricId);
    const relevant = functions.filter(({ metric }) => metric.id === metricId || metric.id === "entries");
    const occurs = (/** @type {number} */ frame) =>
        relevant.some((costs) => costs.after.total[frame] || costs.before?.total[frame]);
    const keys = after.total.map((_, frame) =>
        column.kind === "change" ? Math.abs(column.value(frame)) : column.value(frame),
    );
    return [...after.total.keys()]
        .filter((frame) => occurs(frame) && isListed(frame))
        .sort((a, b) => keys[b] - keys[a] || after.total[b] - after.total[a]);
}
