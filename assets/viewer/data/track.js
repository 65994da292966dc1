// Tracks: when each cost arose. Times are nanoseconds from the start of the run, or among runs a run's index.
import { integerReader } from "./decode.js";

/** @import { PackedTrack } from "./contract.js" */

/** @typedef {[start: number, end: number]} Range It includes its start and not its end. */

/**
 * Arrays are by sample, in order of their starts.
 * @typedef {object} Samples
 * @property {PackedTrack["timing"]} timing
 * @property {Float64Array} start
 * @property {Float64Array} end
 * @property {Float64Array} cost
 * @property {Int32Array} node
 */

/** @typedef {Samples & Pick<PackedTrack, "name" | "binWidth" | "binEdge">} Track */

/**
 * @param {PackedTrack["timing"]} timing
 * @param {number} count
 * @returns {Samples}
 */
export function newSamples(timing, count) {
    const [start, end, cost] = [0, 0, 0].map(() => new Float64Array(count));
    return { timing, start, end, cost, node: new Int32Array(count) };
}

/** @param {number} packed */
function signedFrom(packed) {
    return packed % 2 ? -(packed + 1) / 2 : packed / 2;
}

/**
 * @param {PackedTrack} packed
 * @returns {Track}
 */
export function decodeTrack({ name, timing, binWidth, binEdge, step, sampleCount, samples }) {
    const track = { name, binWidth, binEdge, ...newSamples(timing, sampleCount) };
    const { start, end, cost, node } = track;
    const next = integerReader(samples);
    for (let i = 0, time = 0; i < sampleCount; i++) {
        start[i] = time += signedFrom(next());
        end[i] = time += next();
        node[i] = next();
        cost[i] = timing === "spread" ? end[i] - start[i] + signedFrom(next()) : next() * step;
    }
    return track;
}

/**
 * From the start of the first sample to the end of the last.
 * @param {Samples[]} tracks
 * @returns {Range}
 */
export function extentOf(tracks) {
    let [first, last] = [Infinity, 0];
    for (const { start, end } of tracks) {
        first = Math.min(first, start[0]);
        for (let i = 0; i < end.length; i++) if (end[i] > last) last = end[i];
    }
    return [first, last];
}

/**
 * By sample: the part of its cost that belongs to a range, as --start and --end count it.
 * @param {Samples} samples
 * @param {Range} range
 */
export function costsWithin({ timing, start, end, cost }, [from, to]) {
    const costs = new Float64Array(cost.length);
    const isSpread = timing === "spread";
    for (let i = 0; i < costs.length; i++) {
        if (start[i] >= to) continue;
        if (start[i] >= from && (end[i] <= to || !isSpread)) costs[i] = cost[i];
        else if (isSpread && end[i] > from)
            costs[i] = Math.round((Math.min(end[i], to) - Math.max(start[i], from)) * (cost[i] / (end[i] - start[i])));
    }
    return costs;
}

/**
 * The nearest range of whole bins, which alone has exact figures. One that reaches an end of the
 * extent takes in the bin there.
 * @param {Track} track
 * @param {Range} range
 * @param {Range} extent
 * @returns {Range}
 */
export function snapToBins({ binWidth, binEdge }, range, extent) {
    if (!binWidth) return range;
    const [from, to] = range.map((time) => (time - binEdge) / binWidth);
    const first = range[0] <= extent[0] ? Math.floor(from) : Math.round(from);
    const last = range[1] >= extent[1] ? Math.ceil(to) : Math.round(to);
    const middle = Math.floor((from + to) / 2);
    const edge = (/** @type {number} */ bin) => Math.max(binEdge + bin * binWidth, 0);
    return first < last ? [edge(first), edge(last)] : [edge(middle), edge(middle + 1)];
}

/**
 * The censuses or runs of a track. Point `i` has the samples from `edges[i]` up to `edges[i + 1]`.
 * @typedef {{positions: number[], edges: number[], totals: number[]}} Points
 */

/**
 * @param {Samples} samples
 * @returns {Points}
 */
export function pointsOf({ start, cost }) {
    /** @type {Points} */
    const { positions, edges, totals } = { positions: [], edges: [], totals: [] };
    for (let i = 0; i < start.length; i++) {
        if (i === 0 || start[i] !== start[i - 1]) {
            positions.push(start[i]);
            edges.push(i);
            totals.push(0);
        }
        totals[totals.length - 1] += cost[i];
    }
    return { positions, edges: [...edges, start.length], totals };
}

/**
 * The index of the nearest. Of two, it is the earlier.
 * @param {number[]} positions
 * @param {number} wanted
 */
export function nearestTo(positions, wanted) {
    const distance = (/** @type {number} */ index) => Math.abs(positions[index] - wanted);
    return positions.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), 0);
}
