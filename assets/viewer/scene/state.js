// Everything the reader has chosen, and its form as a URL fragment.

/** @import { Data } from "../data/contract.js" */

/**
 * @typedef {object} State
 * @property {string} metric
 * @property {string} view One of `viewsOf`.
 * @property {boolean} icicle
 * @property {boolean} heaviest Heaviest first, or else name order.
 * @property {boolean} hide Whether runtime frames are dropped.
 * @property {string} search
 * @property {number} legend The highlighted legend entry, or -1.
 * @property {number[]} zoom A path of frames; in a chart, the two ends of a range. Empty for none.
 * @property {number} function The frame between its callers and callees, or -1 for the table's first.
 * @property {boolean} graphs Whether those are drawn as graphs, or else listed.
 * @property {string} sort The id of the table's sorting column; empty for the default.
 * @property {boolean} flip Whether that column's usual order is turned round.
 */

/** @typedef {Pick<State, "view" | "zoom" | "function">} Place What going back restores. The rest are settings. */

/**
 * @param {State} state
 * @returns {Place}
 */
export function placeOf({ view, zoom, function: frame }) {
    return { view, zoom, function: frame };
}

/** @param {Data} data */
export function viewsOf(data) {
    return [...(data.chart ? ["chart"] : []), "normal", "reverse", "functions"];
}

/**
 * What the command line asked for.
 * @param {Data} data
 * @returns {State}
 */
export function openingState({ start }) {
    return {
        metric: start.metric,
        view: start.view,
        icicle: start.inverted,
        heaviest: false,
        hide: false,
        search: "",
        legend: -1,
        zoom: [],
        function: -1,
        graphs: false,
        sort: "",
        flip: false,
    };
}

/**
 * Applies a change, and whatever must follow from it.
 * @param {Data} data
 * @param {State} state
 * @param {Partial<State>} change
 * @returns {State}
 */
export function changeState(data, state, change) {
    const next = { ...state, ...change };
    // A chart is recorded in one metric.
    if (data.chart && next.view === "chart" && next.metric !== data.chart.metric) {
        if (change.view) next.metric = data.chart.metric;
        else next.view = "normal";
    }
    // A zoom means something else in each view. The table has none, and keeps the normal view's for later.
    const zoomKind = (/** @type {State} */ { view }) => (view === "functions" ? "normal" : view);
    if (zoomKind(next) !== zoomKind(state) && !change.zoom) next.zoom = [];
    return next;
}

/**
 * Only what differs from the opening state is written.
 * @param {Data} data
 * @param {State} state
 */
export function toFragment(data, state) {
    const spell = (/** @type {State[keyof State]} */ value) =>
        Array.isArray(value) ? value.join(".") : String(typeof value === "boolean" ? Number(value) : value);
    const opening = new Map(Object.entries(openingState(data)));
    const fields = new URLSearchParams();
    for (const [key, value] of Object.entries(state)) {
        if (spell(value) !== spell(opening.get(key) ?? "")) fields.set(key, spell(value));
    }
    return fields.toString();
}

/**
 * Anything that this profile cannot show keeps its opening value.
 * @param {Data} data
 * @param {string} fragment
 * @returns {State}
 */
export function fromFragment(data, fragment) {
    const fields = new URLSearchParams(fragment);
    const opening = openingState(data);
    const text = (/** @type {keyof State} */ key) => fields.get(key) ?? "";
    const flag = (/** @type {keyof State} */ key) => (fields.has(key) ? text(key) === "1" : opening[key] === true);
    const index = (/** @type {keyof State} */ key, /** @type {unknown[]} */ list) =>
        /^\d+$/.test(text(key)) && Number(text(key)) < list.length ? Number(text(key)) : -1;
    const zoom = text("zoom").split(".");
    return changeState(data, opening, {
        ...(viewsOf(data).includes(text("view")) && { view: text("view") }),
        metric: data.metrics.find(({ id }) => id === text("metric"))?.id ?? opening.metric,
        icicle: flag("icicle") || text("view") === "icicle",
        heaviest: flag("heaviest"),
        hide: flag("hide"),
        search: text("search"),
        legend: index("legend", data.legend),
        zoom: zoom.every((part) => /^\d{1,16}$/.test(part)) ? zoom.map(Number) : [],
        function: index("function", data.frames),
        graphs: flag("graphs"),
        sort: text("sort"),
        flip: flag("flip"),
    });
}
