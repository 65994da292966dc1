// Places the overview as src/layout/overview.c does: strips of series over one axis, with the markers'
// names above them. Lengths are pixels; x counts from the left margin.
import { nearestTo } from "../data/track.js";
import { NO_MATCH, firstMatchDepths, stacksAlong } from "../data/tree.js";
import { cellsOf } from "./label.js";
import { PIXELS_PER_MARK, axisMarks } from "./marks.js";
import { bandsOfFrames, seriesOf, seriesOfReadings } from "./series.js";

/** @import { Band, Metric, OverviewStyle } from "../data/contract.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Recording } from "../data/recording.js" */
/** @import { Range } from "../data/track.js" */
/** @import { Series } from "./series.js" */

/**
 * @typedef {object} Plot One strip.
 * @property {Metric | null} metric Null for the heap's size.
 * @property {Band[]} bands
 * @property {Series} series
 * @property {Series} [whole] What it was narrowed from, if that is drawn behind it.
 * @property {number} y
 * @property {number} height
 * @property {number} peak
 * @property {number} ceiling The total that would reach the top.
 */

/** @typedef {{x: number, room: number, text: string}} Tag Text that has `room` to fill. */

export const SMALL_CELL_WIDTH = 6.4;
const KEY_SHARE = 0.33;
const NARROWEST_KEY = 150;
const WIDEST_KEY = 420;
const HEADROOM = 1.08;
/** A flow's highest fiftieth may rise this far above the rest. */
const BURST_DIVISOR = 50;
const BURST_ROOM = 1.25;
const PIXELS_PER_RUN_NAME = 84;
const FEWEST_PIXELS_PER_MARKER_PAIR = 6;
const MARKER_PADDING = 10;
const FURTHEST_SHIFT = 100;
/** A narrowed heap or trend that would be lower than this share gets a scale of its own. */
const LOWEST_NARROWED = 0.25;

/** @param {Series} series */
function scaleOf({ kind, totals }) {
    const sorted = totals.slice().sort();
    const peak = sorted[sorted.length - 1];
    if (!(peak > 0) || kind !== "flow") return { peak, ceiling: peak * HEADROOM || 1 };
    const usual = sorted[sorted.length - 1 - Math.floor(sorted.length / BURST_DIVISOR)];
    return { peak, ceiling: Math.min(usual * BURST_ROOM || peak, peak) };
}

/** @param {Tag} marker */
function spareRoom({ room, text }) {
    return room - cellsOf(text) * SMALL_CELL_WIDTH - MARKER_PADDING;
}

/**
 * A short phase's name takes what it lacks from the next, if that can spare it.
 * @param {(Tag & {shift: number})[]} markers
 */
function shareRoom(markers) {
    markers.forEach((marker, i) => {
        const lack = i && -spareRoom(markers[i - 1]);
        if (lack <= 0 || lack > FURTHEST_SHIFT || lack > spareRoom(marker)) return;
        markers[i - 1].room += lack;
        marker.room -= lack;
        marker.shift = lack;
    });
    return markers;
}

export class OverviewLayout {
    /** The shown metric's is first. @type {Plot[]} */
    plots = [];
    #profile;
    #hide;

    /**
     * @param {Profile} profile
     * @param {Recording} recording One that has an overview.
     * @param {{width: number, tallest: number, hide: boolean}} room `tallest` limits the first strip.
     */
    constructor(profile, recording, { width, tallest, hide }) {
        const { markers, heapSizes, start, geometry } = profile.data;
        const style = /** @type {OverviewStyle} */ (recording.metric.overview);
        const companion = profile.recordings.find(({ metric }) => metric.id === style.companion);
        const sizes = geometry.overview;
        this.#profile = profile;
        this.#hide = hide;
        this.recording = recording;
        this.kind = style.kind;
        this.bandOfFrame = bandsOfFrames(profile.frames, style.bands, style.byFunction ? "function" : "legend");
        // A level has only moments, so it takes in the rest.
        const others = this.kind === "level" ? [...(companion?.extent() ?? []), ...markers.map(([time]) => time)] : [];
        const times = [...recording.extent(), ...others];
        /** @type {Range} */
        this.extent = [Math.min(...times), Math.max(...times)];
        const keyWidth = Math.min(width * KEY_SHARE, WIDEST_KEY);
        this.keyWidth = style.byFunction && keyWidth >= NARROWEST_KEY ? keyWidth : 0;
        this.width = width - this.keyWidth;
        // Among runs, the markers are the steps of the metric that the picture was made for.
        const areTrue = this.kind !== "runs" || recording.metric.id === start.metric;
        this.markers = markers.filter(([time]) => areTrue && time >= this.extent[0] && time <= this.extent[1]);
        this.bottom = this.markers.length > 0 ? sizes.markerHeight : 0;

        const height = this.keyWidth || this.kind === "level" ? Math.min(sizes.keyedHeight, tallest) : sizes.flowHeight;
        this.#add(recording.metric, style.bands, this.#seriesOf(recording, style.bands, this.bandOfFrame), height);
        const small = style.companionBands;
        if (companion)
            this.#add(
                companion.metric,
                small,
                this.#seriesOf(companion, small, bandsOfFrames(profile.frames, small, "runtime")),
            );
        const held = seriesOfReadings(heapSizes, this.extent);
        if (held.positions.length > 1 && this.kind !== "runs") this.#add(null, small, held);
        this.height = this.bottom + sizes.axisHeight;
    }

    /**
     * Where a time is, or the middle of a run.
     * @param {number} position
     */
    xOf(position) {
        const [first, last] = this.extent;
        return ((position - first + (this.kind === "runs" ? 0.5 : 0)) / (last - first)) * this.width;
    }

    /** @param {number} x */
    positionAt(x) {
        const [first, last] = this.extent;
        return first + (x / this.width) * (last - first) - (this.kind === "runs" ? 0.5 : 0);
    }

    /**
     * @param {Plot} plot
     * @param {number} x
     */
    pointAt({ series }, x) {
        return nearestTo(series.positions, this.positionAt(x));
    }

    /**
     * The first strip with only the stacks that pass through a marked frame, and that a zoom shows.
     * @param {Uint8Array | null} marked
     * @param {number[]} zoom
     * @param {boolean} fromLeaves
     * @returns {Plot}
     */
    narrowed(marked, zoom, fromLeaves) {
        const [plot] = this.plots;
        if (!marked && zoom.length === 0) return plot;
        const { tree } = this.#profile;
        const depths = marked && firstMatchDepths(tree, marked);
        const kept = stacksAlong(tree, zoom, fromLeaves).map((is, node) => (depths?.[node] === NO_MATCH ? 0 : is));
        const series = this.#seriesOf(this.recording, plot.bands, this.bandOfFrame, kept);
        const scale = scaleOf(series);
        const isLost = this.kind !== "flow" && scale.peak > 0 && scale.peak < LOWEST_NARROWED * plot.peak;
        return { ...plot, series, ...(isLost ? scale : { whole: plot.series }) };
    }

    /** A marker's name has the room up to the next. In a crowd, it replaces the one before. */
    markerTags() {
        /** @type {(Tag & {shift: number})[]} */
        const tags = [];
        for (const [time, text] of this.markers) {
            const [x, last, earlier] = [this.xOf(time), tags.at(-1), tags.at(-2)];
            if (last && earlier && x - earlier.x < FEWEST_PIXELS_PER_MARKER_PAIR) {
                last.text = text;
                continue;
            }
            if (last) last.room = x - last.x;
            tags.push({ x, room: this.width + this.keyWidth - x, text, shift: 0 });
        }
        return shareRoom(tags);
    }

    /**
     * Times, or the names of as many runs as have room, counting back from the last.
     * @returns {Tag[]}
     */
    axisTags() {
        const { runs } = this.#profile.data;
        if (this.kind !== "runs") {
            const marks = axisMarks(this.extent, Math.floor(this.width / PIXELS_PER_MARK));
            return marks.map(({ position, label }) => ({
                x: position * this.width,
                room: PIXELS_PER_MARK,
                text: label,
            }));
        }
        const runWidth = this.width / runs.length;
        let stride = Math.floor(PIXELS_PER_RUN_NAME / runWidth);
        if (stride * runWidth < PIXELS_PER_RUN_NAME * 0.8) stride++;
        return runs
            .map((text, run) => ({ x: this.xOf(run), room: runWidth * stride, text }))
            .filter((_, run) => (runs.length - 1 - run) % stride === 0);
    }

    /**
     * @param {Recording} recording
     * @param {Band[]} bands
     * @param {Int8Array} bandOfFrame
     * @param {Uint8Array} [kept] By node.
     */
    #seriesOf(recording, bands, bandOfFrame, kept) {
        const { tree, runtime, data } = this.#profile;
        const hidden = this.#hide ? firstMatchDepths(tree, runtime) : null;
        const ofNode = new Int8Array(tree.count);
        for (let node = 0; node < tree.count; node++) {
            const isLeftOut = (kept && !kept[node]) || (hidden && hidden[node] < NO_MATCH);
            ofNode[node] = isLeftOut ? -1 : bandOfFrame[tree.frame[node]];
        }
        const slices = Math.floor(this.width / data.geometry.overview.sliceWidth) + 1;
        return seriesOf(recording, { ofNode, count: bands.length }, this.extent, slices);
    }

    /**
     * @param {Metric | null} metric
     * @param {Band[]} bands
     * @param {Series} series
     */
    #add(metric, bands, series, height = this.#profile.data.geometry.overview.companionHeight) {
        const y = this.bottom + (this.plots.length > 0 ? this.#profile.data.geometry.overview.stripGap : 0);
        this.plots.push({ metric, bands, series, y, height, ...scaleOf(series) });
        this.bottom = y + height;
    }
}

/**
 * Whether a metric has anything to draw along an axis. One census alone has not.
 * @param {Profile} profile
 * @param {Recording} recording
 */
export function hasOverview({ data: { markers } }, recording) {
    if (!recording.kind) return false;
    const [first, last] = recording.extent();
    const hasCompany = recording.metric.overview?.companion || markers.some(([time]) => time !== first);
    return last > first || (recording.kind === "level" && Boolean(hasCompany));
}

/**
 * @param {Plot} plot
 * @param {number} value
 */
export function heightOf({ y, height, ceiling }, value) {
    return y + height * (1 - Math.min(value / ceiling, 1));
}
