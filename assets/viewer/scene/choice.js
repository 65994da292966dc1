// What pointing, clicks, drags and keys on the overview mean, and the words for what they chose.
import { nearestTo } from "../data/track.js";
import { formatAmount, formatDuration, formatFigure, formatMoments, formatShare } from "./format.js";
import { draggedRange, moveAlong, timeRuler } from "./ruler.js";

/** @import { Data } from "../data/contract.js" */
/** @import { Recording } from "../data/recording.js" */
/** @import { ColumnPair } from "../data/subject.js" */
/** @import { Range } from "../data/track.js" */
/** @import { OverviewLayout, Plot } from "./overview.js" */
/** @import { State } from "./state.js" */

/** @typedef {{range: Range, name: string}} Phase From one marker to the next. */

/** A key moves a range, or its end, by this much of its length. */
const KEY_STEP = 0.25;

export const BYTES = /** @type {const} */ ({ quantity: "bytes", amount: 1, decimals: 0, factor: 0 });

/**
 * @param {OverviewLayout} layout
 * @returns {Phase[]}
 */
function phasesOf({ kind, markers, extent }) {
    if (kind !== "flow" || markers.length === 0) return [];
    const starts = [/** @type {[number, string]} */ ([extent[0], ""]), ...markers];
    return starts
        .map(([time, name], i) => ({ name, range: /** @type {Range} */ ([time, starts[i + 1]?.[0] ?? extent[1]]) }))
        .filter(({ range }) => range[1] > range[0]);
}

/**
 * @param {OverviewLayout} layout
 * @param {number} x
 */
export function phaseAt(layout, x) {
    return phasesOf(layout).find(({ range }) => layout.positionAt(x) < range[1]);
}

/**
 * A small strip leads to its metric. Elsewhere a click chooses a census, a run or a phase.
 * @param {OverviewLayout} layout
 * @param {State} state
 * @param {Plot} plot
 * @param {number} x
 * @returns {Partial<State>}
 */
export function clickOn(layout, state, plot, x) {
    const chosen = plot.metric ? plot : layout.plots[0];
    const { kind, positions } = chosen.series;
    const metric = chosen.metric?.id ?? state.metric;
    if (kind !== "flow") return { metric, at: positions[layout.pointAt(chosen, x)], from: -1 };
    const phase = metric === state.metric && phaseAt(layout, x);
    return phase ? timeRuler(layout.recording, state).choose(phase.range) : { metric };
}

/**
 * A range of a flow, or else the comparison of the two ends.
 * @param {OverviewLayout} layout
 * @param {number[]} ends In pixels, from the left.
 * @returns {Partial<State>}
 */
export function dragOn(layout, ends) {
    const [plot] = layout.plots;
    if (layout.kind === "flow") {
        const range = draggedRange(layout.extent, layout.width, ends);
        return range[1] > range[0] ? { range: layout.recording.snap(range) } : {};
    }
    const [from, at] = ends.map((x) => plot.series.positions[layout.pointAt(plot, x)]);
    return { at, from: from === at ? -1 : from };
}

/**
 * An arrow key. With Shift it moves only the end, which makes a census or a run a comparison.
 * @param {OverviewLayout} layout
 * @param {State} state
 * @param {ColumnPair} columns
 * @param {{step: number, extend: boolean}} key
 * @returns {Partial<State>}
 */
export function stepOn({ kind, recording }, state, { shown, base }, { step, extend }) {
    if (kind === "flow") {
        const ruler = timeRuler(recording, state);
        if (extend) return moveAlong(ruler, 1 + step * KEY_STEP, 0, 0);
        if (state.range.length > 0) return moveAlong(ruler, 1, 0, step * KEY_STEP);
        return moveAlong(ruler, KEY_STEP, step > 0 ? 0 : 1, 0);
    }
    const { positions } = recording.points();
    const [now, anchor] = [shown, base ?? shown].map(({ position }) => nearestTo(positions, position));
    const inside = (/** @type {number} */ point) => positions[Math.min(Math.max(point, 0), positions.length - 1)];
    if (!extend) return { at: inside(now + step), from: -1 };
    // The base is always the earlier, so a comparison grows at whichever end the key points to.
    const [from, at] = step > 0 ? [inside(anchor), inside(now + 1)] : [inside(anchor - 1), inside(now)];
    return { at, from: from === at ? -1 : from };
}

/**
 * @param {OverviewLayout} layout
 * @param {State} state
 * @param {number} step 1 or -1.
 * @returns {Partial<State>}
 */
export function stepPhase(layout, state, step) {
    const start = state.range[0] ?? -step * Infinity;
    const phases = phasesOf(layout).filter(({ range }) => (range[0] - start) * step > 0);
    const phase = phases.at(step > 0 ? 0 : -1);
    return phase ? timeRuler(layout.recording, state).choose(phase.range) : {};
}

/**
 * The band under the pointer with its size, or above the bands their total.
 * @param {OverviewLayout} layout
 * @param {Plot} plot
 * @param {{x: number, y: number}} pointer
 * @param {Data} data
 * @returns {[name: string, size: string]}
 */
export function bandAt(layout, plot, { x, y }, { runs }) {
    const { metric, bands, series, whole = series } = plot;
    const point = layout.pointAt(plot, x);
    let above = (1 - (y - plot.y) / plot.height) * plot.ceiling;
    const index = series.values.findIndex((values) => values[point] > 0 && (above -= values[point]) < 0);
    const isBand = index >= 0 && plot.y === layout.plots[0].y;
    const cost = isBand ? series.values[index][point] : series.totals[point];
    const { exact } = layout.recording.sent.shown;
    const amount = metric ? formatAmount({ ...metric, exact }, Math.round(cost)) : formatFigure(BYTES, cost);
    const share = isBand ? ` · ${formatShare(cost, whole.totals[point])}` : "";
    const position = series.positions[point];
    const place = series.kind === "runs" ? `in ${runs[position]}` : `at ${momentOf(series.positions, position)}`;
    const slice = series.kind === "flow" ? ` of ${formatDuration(series.positions[1] - series.positions[0])}` : "";
    const size = slice ? `${amount}${share} in a slice${slice}` : amount + share;
    return [isBand ? bands[index].name : (metric?.title ?? "Heap size"), `${size} ${place}`];
}

/**
 * A time with the digits that tell it from its neighbours.
 * @param {number[]} positions
 * @param {number} position
 */
function momentOf(positions, position) {
    const spacing = (positions[positions.length - 1] - positions[0]) / positions.length;
    return formatMoments([position], Math.min(10 * spacing || position, position))[0];
}

/**
 * What the heading leads with. A finding is true only of the columns that it was sent with.
 * @param {Data} data
 * @param {Recording} recording
 * @param {ColumnPair} columns
 * @param {State} state
 * @returns {{lead: string, isChosen: boolean}}
 */
export function leadOf({ runs, markers }, recording, { shown, base }, state) {
    const { kind, sent, metric } = recording;
    const isChosen = shown !== sent.shown || base !== sent.base;
    if (!isChosen && metric.finding && !state.hide) return { lead: metric.finding, isChosen };
    if (!kind)
        return {
            lead: state.range.length > 0 ? `${metric.title} has no times, so this is the whole run` : "",
            isChosen,
        };
    const [start, end] = shown.range ? formatMoments(shown.range, (shown.range[1] - shown.range[0]) / 10) : [];
    if (kind === "flow") {
        const next = markers.findIndex(([time]) => time > state.range[0]);
        const [time, name] = markers[(next < 0 ? markers.length : next) - 1] ?? [];
        const isPhase = time === state.range[0] && state.range[1] === (markers[next]?.[0] ?? recording.extent()[1]);
        return { lead: start ? `${isPhase ? `“${name}”, from` : "From"} ${start} to ${end}` : "", isChosen };
    }
    const nameOf = (/** @type {number} */ position) =>
        kind === "runs" ? runs[position] : momentOf(recording.points().positions, position);
    if (base) return { lead: `What changed from ${nameOf(base.position)} to ${nameOf(shown.position)}`, isChosen };
    if (shown.position < 0) return { lead: start ? `No census from ${start} to ${end}` : "", isChosen };
    const largest = start ? `, the largest from ${start} to ${end}` : "";
    return { lead: `${kind === "runs" ? "The run" : "The census at"} ${nameOf(shown.position)}${largest}`, isChosen };
}
