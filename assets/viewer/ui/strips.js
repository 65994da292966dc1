// Turns the overview's layout into SVG elements, as src/render/overview.c does.
import { BYTES } from "../scene/choice.js";
import { formatFigure } from "../scene/format.js";
import { fitLabel } from "../scene/label.js";
import { roundStep } from "../scene/marks.js";
import { SMALL_CELL_WIDTH, heightOf } from "../scene/overview.js";
import { svg } from "./dom.js";
import { rounded } from "./paint.js";

/** @import { Data } from "../data/contract.js" */
/** @import { Column, ColumnPair } from "../data/subject.js" */
/** @import { OverviewLayout, Plot, Tag } from "../scene/overview.js" */

/** Of a run's room. */
const BAR_SHARE = 0.8;
/** Of a strip's height: a higher mark would leave no room for its label. */
const HIGHEST_MARK = 0.93;
const MOST_VALUE_MARKS = 4;
const TEXT_INSET = 4;
const AXIS_BASELINE = 15;
const HALF_LABEL = 22;
const CLOCK_INSET = 28;

/**
 * @param {string} kind
 * @param {string} d
 */
function shape(kind, d) {
    return svg("path", { class: kind, d });
}

/**
 * @param {string} kind
 * @param {Tag} tag
 * @param {number} y
 */
function fittedText(kind, { x, room, text }, y) {
    const label = fitLabel(text, Math.floor(room / SMALL_CELL_WIDTH));
    return label && svg("text", { class: kind, x, y }, label);
}

/** @param {OverviewLayout} layout */
function halfBar({ kind, width, extent }) {
    return kind === "runs" ? ((width / extent[1]) * BAR_SHARE) / 2 : 0;
}

/**
 * Filled down to the floor. A flow reaches both edges; a level starts and ends at a census, and a
 * lone one has some width.
 * @param {OverviewLayout} layout
 * @param {Plot} plot
 * @param {Float64Array} tops By point.
 */
function areaOf(layout, plot, tops) {
    const { kind, positions } = plot.series;
    const floor = heightOf(plot, 0);
    const xs = positions.map((position) => rounded(layout.xOf(position)));
    const yOf = (/** @type {number} */ point) => rounded(heightOf(plot, tops[point]));
    const half = halfBar(layout);
    if (kind === "runs")
        return xs.map((x, i) => `M${rounded(x - half)} ${floor}V${yOf(i)}H${rounded(x + half)}V${floor}`).join("");
    const [left, right] = kind === "flow" ? [0, layout.width] : [xs[0] - (xs.length > 1 ? 0 : 3), xs.at(-1)];
    return `M${left} ${floor}V${yOf(0)}${xs.map((x, i) => `L${x} ${yOf(i)}`).join("")}H${right}V${floor}`;
}

/**
 * From the top band down, so that no seam shows between two.
 * @param {OverviewLayout} layout
 * @param {Plot} plot
 */
function paintBands(layout, plot) {
    const { kind, values, totals } = plot.series;
    const tops = totals.slice();
    return [...values.keys()].reverse().map((band) => {
        if (!values[band].some(Boolean)) return null;
        const { color, faint } = plot.bands[band];
        const d = areaOf(layout, plot, tops);
        values[band].forEach((value, point) => (tops[point] -= value));
        return svg("path", {
            class: faint ? "faint" : null,
            fill: color,
            d,
            "shape-rendering": kind === "runs" ? "crispEdges" : null,
        });
    });
}

/**
 * @param {OverviewLayout} layout
 * @param {Plot} plot
 */
function paintValueAxis({ kind, width }, plot) {
    const step = roundStep(Math.floor(plot.ceiling / MOST_VALUE_MARKS) + 1);
    const rule = (/** @type {number} */ value) => `M0 ${heightOf(plot, value)}H${width}`;
    // The first run's height makes creep show.
    const marks = kind === "runs" ? [shape("marker", rule(plot.series.totals[0]))] : [];
    const labels = [];
    for (let value = step; value < HIGHEST_MARK * plot.ceiling; value += step) {
        marks.push(shape("grid", rule(value)));
        const place = { class: "haloed", x: TEXT_INSET, y: heightOf(plot, value) - 3 };
        labels.push(svg("text", place, formatFigure(plot.metric ?? BYTES, value)));
    }
    return [...marks, ...labels];
}

/** @param {Plot} plot */
function paintStripName({ metric, series, peak, y }) {
    const collected = series.values[1]?.some(Boolean) ? ", with GC in red" : "";
    const remark = series.kind === "level" ? `, up to ${formatFigure(BYTES, peak)}` : collected;
    return svg("text", { class: "haloed", x: TEXT_INSET, y: y + 12 }, (metric?.title ?? "Heap size") + remark);
}

/**
 * @param {OverviewLayout} layout
 * @param {Plot} plot
 */
export function paintStrip(layout, plot) {
    return svg(
        "g",
        {},
        shape("well", `M0 ${plot.y}h${layout.width}v${plot.height}H0`),
        plot.whole ? shape("whole", areaOf(layout, plot, plot.whole.totals)) : null,
        ...paintBands(layout, plot),
    );
}

/** @param {OverviewLayout} layout */
function paintMarkers(layout) {
    return layout.markerTags().flatMap((tag) => {
        const [x, room] = [tag.x - halfBar(layout), tag.room - 2 * TEXT_INSET];
        // Of a step between runs, the figure matters most.
        const text =
            layout.kind === "runs" && tag.text.length * SMALL_CELL_WIDTH > room ? tag.text.split(" ")[0] : tag.text;
        return [
            shape("marker", `M${x + tag.shift} 2V${layout.plots[0].y}H${x}V${layout.bottom}`),
            fittedText("", { x: x + tag.shift + TEXT_INSET, room, text }, layout.plots[0].y - TEXT_INSET - 1),
        ];
    });
}

/**
 * @param {OverviewLayout} layout
 * @param {Data} data
 */
function paintAxis(layout, { clock, geometry: { margin } }) {
    const { kind, bottom, width, keyWidth } = layout;
    const y = bottom + AXIS_BASELINE;
    if (kind === "runs") return layout.axisTags().map((tag) => fittedText("muted middle", tag, y));
    const marks = layout
        .axisTags()
        .flatMap((tag) => [
            shape("tick", `M${tag.x} ${bottom}v${TEXT_INSET}`),
            tag.x + HALF_LABEL < width + margin &&
                fittedText(margin + tag.x < HALF_LABEL ? "muted" : "muted middle", tag, y),
        ]);
    return [...marks, fittedText("muted", { x: width + CLOCK_INSET, room: keyWidth, text: clock }, y)];
}

/**
 * @param {OverviewLayout} layout
 * @param {Plot[]} plots Its own, or with the first one narrowed.
 * @param {Data} data
 */
export function paintLabels(layout, [main, ...small], data) {
    const values = layout.kind === "flow" ? [] : paintValueAxis(layout, main);
    return [...paintMarkers(layout), ...values, ...small.map(paintStripName), ...paintAxis(layout, data)];
}

/**
 * The strips' outline between two times, or two runs.
 * @param {OverviewLayout} layout
 * @param {number[]} range
 */
export function stretchOf(layout, range) {
    const [left, right] = range.map((position) => Math.min(Math.max(layout.xOf(position), 0), layout.width));
    const [from, to] = [left - halfBar(layout), right + halfBar(layout)];
    return `M${from} ${layout.plots[0].y}H${to}V${layout.bottom}H${from}z`;
}

/**
 * Marks what the graph is of: a range, a census, a run, or a comparison's two ends.
 * @param {OverviewLayout} layout
 * @param {Plot} plot
 * @param {ColumnPair} columns
 */
export function paintChoice(layout, plot, { shown, base }) {
    const pin = (/** @type {Column | null} */ column) => {
        const point = column && layout.kind !== "flow" ? plot.series.positions.indexOf(column.position) : -1;
        if (point < 0) return [];
        const x = layout.xOf(plot.series.positions[point]);
        const top = heightOf(plot, (plot.whole ?? plot.series).totals[point]);
        return [
            layout.kind === "level" && shape("picked", `M${x} ${top}V${layout.bottom}`),
            shape("pin", `M${x} ${top - 1}l-5-8h10z`),
        ];
    };
    return [shown.range && shape("window", stretchOf(layout, shown.range)), ...pin(base), ...pin(shown)];
}

/**
 * The outline of all that lies outside a range or a comparison.
 * @param {OverviewLayout} layout
 * @param {ColumnPair} columns
 */
export function outsideOf(layout, { shown, base }) {
    const range = base ? [base.position, shown.position].sort((a, b) => a - b) : shown.range;
    return range ? `M0 ${layout.plots[0].y}H${layout.width}V${layout.bottom}H0z${stretchOf(layout, range)}` : "";
}
