// An axis of which the reader can choose a stretch: time, or the cost along an untimed chart.

/** @import { Recording } from "../data/recording.js" */
/** @import { Range } from "../data/track.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Ruler
 * @property {Range} asked The stretch in the state, or all of the axis.
 * @property {Range} shown The same, moved to the edges of bins.
 * @property {(range: Range) => Partial<State>} choose
 */

/**
 * Moves a range inside the axis, keeping its length where it can.
 * @param {Range} range
 * @param {Range} extent
 * @returns {Range}
 */
export function clampRange([from, to], [first, last]) {
    const length = Math.min(Math.max(Math.round(to - from), 1), last - first);
    const start = Math.min(Math.max(Math.round(from), first), last - length);
    return [start, start + length];
}

/**
 * @param {Range} extent
 * @param {number[]} chosen
 * @param {"range" | "zoom"} key Where the state keeps it.
 * @param {(range: Range) => Range} snap
 * @returns {Ruler}
 */
export function rulerAlong(extent, chosen, key, snap = (range) => range) {
    /** @type {(range: number[]) => Range} */
    const cut = ([from, to]) => clampRange([Math.max(from, extent[0]), Math.min(to, extent[1])], extent);
    const isChosen = chosen.length === 2;
    return {
        asked: isChosen ? cut(chosen) : extent,
        shown: isChosen ? cut(snap([chosen[0], chosen[1]])) : extent,
        choose(range) {
            const [from, to] = clampRange(range, extent);
            return { [key]: to - from === extent[1] - extent[0] ? [] : [from, to] };
        },
    };
}

/**
 * @param {Recording} recording A flow.
 * @param {State} state
 */
export function timeRuler(recording, { range }) {
    return rulerAlong(recording.extent(), range, "range", (asked) => recording.snap(asked));
}

/**
 * @param {Ruler} ruler
 * @param {number} factor Above 1 zooms out.
 * @param {number} pivot The point that stays put, from 0 at the left to 1 at the right.
 * @param {number} shift A move to the right, in lengths of the stretch.
 */
export function moveAlong({ asked: [start, end], choose }, factor, pivot, shift) {
    const from = start + (end - start) * (pivot * (1 - factor) + shift);
    // Ranges are whole numbers, so a very short one would round back to itself.
    return choose([from, from + (factor > 1 ? Math.ceil((end - start) * factor) : (end - start) * factor)]);
}

/**
 * The stretch that a drag covers, in numbers no longer than its pixels can tell apart.
 * @param {Range} range What the width stands for.
 * @param {number} width
 * @param {number[]} ends In pixels.
 * @returns {Range}
 */
export function draggedRange([from, to], width, ends) {
    const grain = 10 ** Math.max(Math.floor(Math.log10((to - from) / width)), 0);
    const [start, end] = ends.map((x) =>
        x <= 0 ? from : x >= width ? to : Math.round((from + ((to - from) * x) / width) / grain) * grain,
    );
    return [start, end];
}
