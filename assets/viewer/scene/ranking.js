// The fields of the function table, and the order of its rows.
import { CALLS_ID } from "../data/contract.js";
import { peersOf, subjectOf } from "../data/subject.js";

/** @import { Curves } from "../data/curves.js" */
/** @import { Costs } from "../data/tree.js" */
/** @import { Notation, Subject } from "../data/subject.js" */

/**
 * @typedef {object} Field
 * @property {string} id
 * @property {string} title
 * @property {"name" | "cost" | "figure" | "change" | "count" | "curve"} kind A figure is a cost without its share.
 * @property {Notation} notation
 * @property {(frame: number) => number} value
 * @property {number} [whole] What a cost's share is of.
 * @property {(frame: number) => number} [before] What a change started from.
 * @property {Curves} [curves] Drawn beside the figure.
 * @property {string} [hint]
 */

/**
 * @typedef {object} Sorting
 * @property {Field} field
 * @property {boolean} bySize Whether changes in either direction rank alike.
 */

/**
 * @param {keyof Costs} cost
 * @param {Notation} notation
 * @param {Float64Array} before
 * @param {Float64Array} after
 * @returns {Field}
 */
export function changeField(cost, notation, before, after) {
    const value = (/** @type {number} */ frame) => after[frame] - before[frame];
    return { id: `${cost}-change`, title: "Change", kind: "change", notation, value, before: (frame) => before[frame] };
}

/**
 * @param {Notation} notation
 * @param {Float64Array} calls
 * @returns {Field}
 */
export function callsField(notation, calls) {
    return { id: "calls", title: "Calls", kind: "count", notation, value: (frame) => calls[frame] };
}

/**
 * A comparison has its own changes, so it gets the curves alone.
 * @param {Subject} subject
 * @param {Curves} curves
 * @returns {Field}
 */
function curveField({ base, notation }, curves) {
    return {
        id: "growth",
        title: base ? "Curve" : "Growth",
        hint: "The largest rise in own cost from one census or run to any later one, after a heap's start-up",
        kind: base ? "curve" : "cost",
        notation: notation.shown,
        curves,
        value: (frame) => curves.growth[frame],
    };
}

/**
 * @param {Subject[]} functions Costs by frame.
 * @param {string} metricId
 * @param {Curves | null} curves
 * @returns {Field[]}
 */
export function tableFields(functions, metricId, curves) {
    const subject = subjectOf(functions, metricId);
    const { shown, base, whole, notation } = subject;
    const kind = base ? "figure" : "cost";
    /** @type {(id: string, title: string, costs: Float64Array, side?: "shown" | "base") => Field} */
    const cost = (id, title, costs, side = "shown") => ({
        id,
        title,
        kind,
        notation: notation[side],
        whole,
        value: (frame) => costs[frame],
    });
    /** @type {Field} */
    const name = { id: "name", title: "Function", kind: "name", notation: notation.shown, value: (frame) => -frame };
    const total = cost("total", "Total", shown.total);
    const curve = curves ? [curveField(subject, curves)] : [];
    if (base) {
        const own = [cost("own-before", "Own before", base.own, "base"), cost("own", "after", shown.own)];
        return [
            name,
            ...own,
            changeField("own", notation.change, base.own, shown.own),
            ...curve,
            total,
            changeField("total", notation.change, base.total, shown.total),
        ];
    }
    const calls = peersOf(functions, subject).filter((other) => other.metric.id === CALLS_ID && other !== subject);
    return [
        name,
        cost("own", "Own", shown.own),
        ...curve,
        total,
        ...calls.map((other) => callsField(other.notation.shown, other.shown.own)),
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
 * The functions that have cost or calls, here or in their curves, largest value first.
 * @param {Subject[]} functions Costs by frame.
 * @param {string} metricId
 * @param {Sorting & {curves: Curves | null}} sorting
 * @param {(frame: number) => boolean} isListed
 */
export function rankFunctions(functions, metricId, { field, bySize, curves }, isListed) {
    const subject = subjectOf(functions, metricId);
    const { shown, base } = subject;
    const relevant = peersOf(functions, subject).filter(
        ({ metric }) => metric.id === metricId || metric.id === CALLS_ID,
    );
    const occurs = (/** @type {number} */ frame) =>
        (!base && curves?.growth[frame]) ||
        relevant.some((costs) => costs.shown.total[frame] || costs.base?.total[frame]);
    const keys = shown.total.map((_, frame) => (bySize ? Math.abs(field.value(frame)) : field.value(frame)));
    const ties = shown.total.map((total, frame) => Math.abs(total - (base?.total[frame] ?? 0)));
    return [...shown.total.keys()]
        .filter((frame) => occurs(frame) && isListed(frame))
        .sort((a, b) => keys[b] - keys[a] || ties[b] - ties[a]);
}
