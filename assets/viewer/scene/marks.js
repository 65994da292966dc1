// The marks on a time axis, as src/layout/axis.c places them.
import { TIME_UNITS, groupDigits, timeUnitOf } from "./format.js";

/** @import { Range } from "../data/track.js" */

export const PIXELS_PER_MARK = 90;

/**
 * The smallest of 1, 2, 5, 10, 20... that is at least `least`.
 * @param {number} least
 */
export function roundStep(least) {
    let power = 1;
    while (power * 10 < least) power *= 10;
    return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/**
 * Marks at round times, all in the unit that suits the last. Positions run from 0 to 1.
 * @param {Range} range Nanoseconds from the start of the run.
 * @param {number} most
 */
export function axisMarks([from, to], most) {
    const step = roundStep(Math.floor((to - from) / Math.max(most, 2)) + 1);
    const unit = timeUnitOf(to);
    const marks = [];
    for (let offset = (step - (from % step)) % step; to > from && offset <= to - from; offset += step) {
        const label = `${groupDigits(from + offset, 3 * unit)} ${TIME_UNITS[unit]}`;
        marks.push({ position: offset / (to - from), label });
    }
    return marks;
}
