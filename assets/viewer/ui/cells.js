// The cells of a row about a function, in the table and in the lists beside it.
import { formatChange, formatCost, formatGrowth, formatShare } from "../scene/format.js";
import { fitLabel } from "../scene/label.js";
import { html, svg, swatch } from "./dom.js";

/** @import { Curves } from "../data/curves.js" */
/** @import { Frame } from "../data/decode.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { Field } from "../scene/ranking.js" */

// These follow viewer.css.
const NAME_CELL_WIDTH = 7.3;
const NAME_INSET = 34;
const SHORT_COST = 8; // characters
const CURVE_WIDTH = 56;
const CURVE_HEIGHT = 16;

/**
 * The class that colours a change.
 * @param {number} change
 */
export function trendOf(change) {
    return change > 0 ? "grew" : change < 0 ? "shrank" : "";
}

/**
 * How many characters more than usual a subject's figures may have.
 * @param {Subject} subject With costs by node.
 */
export function extraDigits({ whole, base, notation }) {
    return Math.max(formatCost(notation.change, Math.max(whole, base?.total[0] ?? 0)).length - SHORT_COST, 0);
}

/**
 * What tells a function from others of its name, which are next to it in name order.
 * @param {Frame[]} frames
 * @param {number} index
 */
function distinction(frames, index) {
    const { name, module, source } = frames[index];
    const namesakes = [frames[index - 1], frames[index + 1]].filter((other) => other?.name === name);
    if (namesakes.length === 0) return "";
    return source.slice(source.lastIndexOf("/") + 1) || module;
}

/**
 * @param {Frame[]} frames
 * @param {number} index
 * @param {number} width
 */
export function nameCell(frames, index, width) {
    const { name, qualified, source, color } = frames[index];
    const place = distinction(frames, index);
    const cells = Math.floor((width - NAME_INSET) / NAME_CELL_WIDTH);
    return html(
        "div",
        { class: "name", role: "gridcell", title: `${qualified}\n${source}`.trim() },
        swatch(color),
        fitLabel(name, Math.max(cells - place.length, cells >> 1)),
        place && html("span", { class: "place" }, place),
    );
}

/**
 * A function's own cost over all censuses or runs, from 0 up to its own peak. A pixel shows its largest.
 * @param {Curves} curves
 * @param {number} frame
 */
function curveOf({ positions, of }, frame) {
    const scale = CURVE_WIDTH / (positions[positions.length - 1] - positions[0]);
    /** @type {number[]} */
    const heights = [];
    of(frame).forEach((value, point) => {
        const x = Math.round((positions[point] - positions[0]) * scale);
        heights[x] = Math.max(heights[x] ?? 0, value);
    });
    const peak = Math.max(...heights.flat()) || 1;
    const line = heights.flatMap((value, x) => `${x} ${(CURVE_HEIGHT * (1 - value / peak)).toFixed(1)}`).join("L");
    return svg(
        "svg",
        { class: "spark", width: CURVE_WIDTH, height: CURVE_HEIGHT, "aria-hidden": true },
        svg("path", { d: `M${line}V${CURVE_HEIGHT}H0z` }),
        svg("path", { d: `M${line}` }),
    );
}

/**
 * @param {Field} field
 * @param {number} frame
 */
export function figureCell({ kind, notation, value, whole = 0, before, curves }, frame) {
    const amount = value(frame);
    if (curves) {
        const growth = kind !== "curve" && formatChange(notation, amount);
        return html("div", { class: kind, role: "gridcell" }, growth, curveOf(curves, frame));
    }
    if (!before) {
        const share = kind === "cost" && html("small", {}, formatShare(amount, whole));
        return html("div", { class: kind, role: "gridcell" }, formatCost(notation, amount), share);
    }
    return html(
        "div",
        { class: kind, role: "gridcell" },
        html("span", { class: trendOf(amount) }, formatChange(notation, amount)),
        html("small", {}, amount !== 0 && formatGrowth(before(frame), before(frame) + amount)),
    );
}
