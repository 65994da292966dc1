// Everything the reader has chosen, and its form as a URL fragment.
import { canHideLibraries } from "../data/libraries.js";

/** @import { Data } from "../data/contract.js" */

/**
 * @typedef {object} State
 * @property {string} metric
 * @property {string} view One of `VIEWS`.
 * @property {boolean} icicle
 * @property {boolean} heaviest Heaviest first, or else name order.
 * @property {boolean} hide Whether runtime frames are dropped.
 * @property {boolean} mine Whether libraries are hidden.
 * @property {boolean} source Whether the panel takes room from the graph if it must.
 * @property {string} search
 * @property {number} legend The highlighted legend entry, or -1.
 * @property {number} band The frame of the highlighted entry in the overview's key, or -1.
 * @property {number[]} range Two times in nanoseconds, or empty for the whole run.
 * @property {number} at The time of the shown census or the index of the run; -1 for the one that was sent.
 * @property {number} from The same for the one that it is compared with; -1 for none, or as sent.
 * @property {number[]} zoom A path of frames; in an untimed chart, two ends along it. Empty for none.
 * @property {number} function The frame between its callers and callees, or -1 for the table's first.
 * @property {boolean} graphs Whether those are drawn as graphs, or else listed.
 * @property {string} sort The id of the table's sorting column; empty for the default.
 * @property {boolean} flip Whether that column's usual order is turned round.
 */

/**
 * What going back restores. The rest are settings.
 * @typedef {Pick<State, "view" | "mine" | "zoom" | "function" | "range" | "at" | "from">} Place
 */

export const VIEWS = ["normal", "reverse", "functions", "chart"];

/** Nothing is picked on the overview. @type {Pick<State, "range" | "at" | "from">} */
export const NO_CHOICE = { range: [], at: -1, from: -1 };

export const NO_HIGHLIGHT = { search: "", legend: -1, band: -1 };

/**
 * @param {State} state
 * @returns {Place}
 */
export function placeOf({ view, mine, zoom, function: frame, range, at, from }) {
    return { view, mine, zoom, function: frame, range, at, from };
}

/**
 * The change that shows more: it drops the zoom, or else what was picked on the overview.
 * @param {State} state
 * @returns {Partial<State> | null}
 */
export function widened({ zoom, range, at, from }) {
    if (zoom.length > 0) return { zoom: [] };
    return range.length > 0 || at >= 0 || from >= 0 ? NO_CHOICE : null;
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
        mine: false,
        source: false,
        ...NO_HIGHLIGHT,
        ...NO_CHOICE,
        zoom: [],
        function: -1,
        graphs: false,
        sort: "",
        flip: false,
    };
}

/**
 * Applies a change, and whatever must follow from it.
 * @param {State} state
 * @param {Partial<State>} change
 * @returns {State}
 */
export function changeState(state, change) {
    const next = { ...state, ...change };
    // A zoom means something else in each view, and in each chart. The table keeps the normal view's for later.
    const zoomKind = (/** @type {State} */ { view, metric, hide, range, at }) =>
        view === "chart" ? [metric, hide, range, at].join() : view === "functions" ? "normal" : view;
    if ((zoomKind(next) !== zoomKind(state) || next.mine !== state.mine) && !change.zoom) next.zoom = [];
    if (next.mine !== state.mine && change.legend === undefined) next.legend = -1;
    // Each metric has its own key, or the legend.
    if ((next.metric !== state.metric || next.mine !== state.mine) && change.band === undefined) next.band = -1;
    return next;
}

/** @param {Data} data */
function isOfRuns({ metrics }) {
    return metrics.some(({ overview }) => overview?.kind === "runs");
}

/** @param {number} nanoseconds */
function toSeconds(nanoseconds) {
    return (nanoseconds / 1e9).toFixed(9).replace(/\.?0+$/, "");
}

/**
 * Nanoseconds, or -1.
 * @param {string} text
 */
function fromSeconds(text) {
    return /^(\d{1,9}\.?\d*|\.\d+)$/.test(text) ? Math.round(Number(text) * 1e9) : -1;
}

/**
 * A run's index, or -1. Its name may lack its ending, as with --at.
 * @param {string[]} runs
 * @param {string} name
 */
function runNamed(runs, name) {
    return runs.includes(name) ? runs.indexOf(name) : runs.findIndex((run) => name && run.startsWith(`${name}.`));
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
    if (fields.has("range")) fields.set("range", state.range.map(toSeconds).join());
    for (const key of /** @type {const} */ (["at", "from"])) {
        if (fields.has(key)) fields.set(key, isOfRuns(data) ? data.runs[state[key]] : toSeconds(state[key]));
    }
    return fields.toString().replaceAll("%2C", ",");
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
    const [start, end] = text("range").split(",").map(fromSeconds);
    const position = (/** @type {"at" | "from"} */ key) =>
        isOfRuns(data) ? runNamed(data.runs, text(key)) : fromSeconds(text(key));
    return changeState(opening, {
        ...(VIEWS.includes(text("view")) && { view: text("view") }),
        metric: data.metrics.find(({ id }) => id === text("metric"))?.id ?? opening.metric,
        icicle: flag("icicle") || text("view") === "icicle",
        heaviest: flag("heaviest"),
        hide: flag("hide"),
        mine: flag("mine") && canHideLibraries(data),
        source: flag("source") && Boolean(data.source?.embedded),
        search: text("search"),
        legend: index("legend", data.legend),
        band: index("band", data.frames),
        range: start >= 0 && end > start ? [start, end] : [],
        at: position("at"),
        from: position("from"),
        zoom: zoom.every((part) => /^\d{1,16}$/.test(part)) ? zoom.map(Number) : [],
        function: index("function", data.frames),
        graphs: flag("graphs"),
        sort: text("sort"),
        flip: flag("flip"),
    });
}
