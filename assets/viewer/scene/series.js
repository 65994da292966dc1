// What an overview draws: a metric's tracks, summed by band at each of a row of points, as in src/view/series.c.

/** @import { Band } from "../data/contract.js" */
/** @import { Frame } from "../data/decode.js" */
/** @import { Recording } from "../data/recording.js" */
/** @import { Range, Track } from "../data/track.js" */

/**
 * @typedef {object} Series
 * @property {"flow" | "level" | "runs"} kind
 * @property {number[]} positions By point. Of a flow's slice of time, its middle.
 * @property {Float64Array[]} values By band, and then by point.
 * @property {Float64Array} totals By point.
 */

/**
 * By frame: the band of the stacks that end in it.
 * @param {Frame[]} frames
 * @param {Band[]} bands
 * @param {"function" | "legend" | "runtime"} by
 */
export function bandsOfFrames(frames, bands, by) {
    if (by === "function") {
        const indices = new Int8Array(frames.length);
        bands.forEach(({ frame }, index) => frame !== undefined && (indices[frame] = index));
        return indices;
    }
    const rest = bands.length - 3;
    return Int8Array.from(frames, ({ collector, idle, legend }) =>
        collector ? rest + 1 : idle ? rest + 2 : by === "legend" && legend >= 0 ? legend : rest,
    );
}

/**
 * @param {Float64Array[]} values
 * @param {Track} track
 * @param {Int8Array} bandOfNode
 * @param {Range} extent
 */
function addFlow(values, { start, end, cost, node, binWidth, binEdge }, bandOfNode, [first, last]) {
    const count = values[0].length;
    const scale = count / (last - first);
    for (let i = 0; i < node.length; i++) {
        if (bandOfNode[node[i]] < 0) continue;
        // The order within a bin is made up, so a joined sample is spread over all of its bin.
        const isJoined = binWidth > 0 && end[i] - start[i] <= binWidth;
        const begin = isJoined ? Math.floor((start[i] - binEdge) / binWidth) * binWidth + binEdge : start[i];
        const from = Math.max((begin - first) * scale, 0);
        const to = Math.min(((isJoined ? begin + binWidth : end[i]) - first) * scale, count);
        const band = values[bandOfNode[node[i]]];
        for (let slice = Math.floor(from); slice < to; slice++)
            band[slice] +=
                to > from ? (cost[i] * (Math.min(to, slice + 1) - Math.max(from, slice))) / (to - from) : cost[i];
    }
}

/**
 * @param {Float64Array[]} values
 * @param {Track} track
 * @param {Int8Array} bandOfNode
 */
function addPoints(values, { start, cost, node }, bandOfNode) {
    for (let i = 0, point = -1; i < node.length; i++) {
        if (i === 0 || start[i] !== start[i - 1]) point++;
        if (bandOfNode[node[i]] >= 0) values[bandOfNode[node[i]]][point] += cost[i];
    }
}

/**
 * @param {Series["kind"]} kind
 * @param {number[]} positions
 * @param {Float64Array[]} values
 * @returns {Series}
 */
function seriesFrom(kind, positions, values) {
    const totals = values[0].map((_, point) => values.reduce((sum, band) => sum + band[point], 0));
    return { kind, positions, values, totals };
}

/**
 * @param {Recording} recording
 * @param {{ofNode: Int8Array, count: number}} banding The stacks in band -1 are left out.
 * @param {Range} extent
 * @param {number} slices How many points a flow gets.
 */
export function seriesOf(recording, { ofNode, count }, extent, slices) {
    const { kind = "flow" } = recording;
    const length = (extent[1] - extent[0]) / slices;
    const positions =
        kind === "flow"
            ? Array.from({ length: slices }, (_, slice) => extent[0] + Math.floor((slice + 0.5) * length))
            : recording.points().positions;
    const values = Array.from({ length: count }, () => new Float64Array(positions.length));
    for (const track of recording.tracks()) (kind === "flow" ? addFlow : addPoints)(values, track, ofNode, extent);
    return seriesFrom(kind, positions, values);
}

/**
 * A level with one band.
 * @param {[time: number, value: number][]} readings
 * @param {Range} extent
 */
export function seriesOfReadings(readings, [first, last]) {
    const within = readings.filter(([time]) => time >= first && time <= last);
    const times = within.map(([time]) => time);
    return seriesFrom("level", times, [Float64Array.from(within, ([, value]) => value)]);
}
