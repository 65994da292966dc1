// Flame charts: calls placed by their start and duration, and a lane per thread, as in src/layout/layout.c.
import { Call } from "../data/chart.js";
import { NO_MATCH } from "../data/tree.js";

/** @import { Chart, Lane, Stretch } from "../data/chart.js" */
/** @import { Range } from "../data/track.js" */
/** @import { Box, Layout, Strip } from "./layout.js" */

/**
 * @typedef {object} ChartView
 * @property {Range} range
 * @property {number} width
 * @property {number} narrowest
 * @property {boolean} cutsLanes Whether a lane is only as tall as its labelled calls, and a little.
 * @property {boolean} upward
 * @property {(marked: Uint8Array) => Int32Array} matchDepths
 */

const THIN_ROWS_OF_A_LANE = 2;
const NARROWEST_LABELLED = 26;
const NARROWEST_MATCH = 1.5;

/**
 * The calls in a range, without those inside one that is too thin. Calls that hold the same samples
 * come as one nest of four numbers: those samples' two ends, its outermost depth, and its innermost
 * depth or, if it is too thin, 0. Within a depth they are in order of time.
 * @param {Chart} chart
 * @param {Stretch} stretch
 * @param {Range} range
 * @param {number} least
 */
function findNests({ shared, depth, samples: { start, end } }, [from, to], [left, right], least) {
    const nests = new Int32Array(8 * (to - from));
    const [openFrom, openDepth, openMark] = [0, 0, 0].map(() => new Int32Array(to - from));
    let size = 0;
    for (let i = from, top = -1, deepest = 0; i <= to; i++) {
        while (deepest > shared[i]) {
            const outermost = Math.max(openDepth[top], shared[i] + 1);
            const length = Math.min(end[i - 1], right) - Math.max(start[openFrom[top]], left);
            const isWide = length > 0 && length >= least;
            if (!isWide) size = openMark[top];
            if (length >= 0) {
                nests[size++] = openFrom[top];
                nests[size++] = i;
                nests[size++] = outermost;
                nests[size++] = isWide ? deepest : 0;
            }
            deepest = outermost - 1;
            if (outermost === openDepth[top]) top--;
        }
        if (i === to || depth[i] === deepest) continue;
        openFrom[++top] = i;
        openDepth[top] = deepest + 1;
        openMark[top] = size;
        deepest = depth[i];
    }
    return nests.subarray(0, size);
}

/**
 * Adds a stretch to those of a row, or joins it to the last.
 * @param {Range[]} stretches
 * @param {number} start
 * @param {number} end
 * @param {number} gap The least that keeps two apart.
 */
function addOrJoin(stretches, start, end, gap) {
    const last = stretches.at(-1);
    if (last && last[1] > last[0] && start - last[1] < gap) last[1] = end;
    else stretches.push([start, end]);
}

class ChartLayout {
    /** @type {Box[][]} */
    rows = [];
    homeRow = 0;
    /** @type {Required<Layout>["lanes"]} */
    lanes = [];
    /** Without these, a stretch of short calls would pass for idle time. @type {Strip[]} */
    crowds = [];
    /** @type {{stretch: Stretch, first: number, end: number}[]} */
    #parts = [];
    #chart;
    #view;

    /**
     * The first lane is at the top and each name is above its lane, whichever way the stacks grow.
     * @param {Chart} chart
     * @param {ChartView} view
     */
    constructor(chart, view) {
        this.#chart = chart;
        this.#view = view;
        const outermost = chart.callAround(chart.depth[0] ? 1 : 0, 0);
        const isUnderOneCall = outermost.depth > 0 && outermost.to === chart.depth.length;
        if (!chart.timed && !isUnderOneCall && chart.depth.length > 0)
            this.rows.push([this.#boxOf(chart.callAround(0, 0), 0)]);
        const sizeOf = (/** @type {Lane} */ { calls }) => calls[1] - calls[0];
        const busiest = chart.lanes.reduce((most, lane) => (sizeOf(lane) > sizeOf(most) ? lane : most));
        for (const lane of view.upward ? [...chart.lanes].reverse() : chart.lanes) {
            const first = this.rows.length;
            if (lane === busiest && chart.timed) this.homeRow = first;
            if (lane.name && !view.upward) this.rows.push([]);
            this.#addPart(lane.pauses);
            this.#addPart(lane.calls);
            if (lane.name && view.upward) this.rows.push([]);
            this.lanes.push({ name: lane.name, first, end: this.rows.length });
        }
    }

    deepen() {}

    /**
     * Every match in view, so that one too thin or too deep to draw is seen too.
     * @param {Uint8Array} marked
     */
    matches(marked) {
        const { start, end } = this.#chart.samples;
        const { range, width, matchDepths } = this.#view;
        const depths = matchDepths(marked);
        return this.#parts.flatMap(({ stretch, first, end: endRow }) => {
            /** @type {Range[][]} */
            const found = [];
            for (let i = stretch[0]; i < stretch[1]; i++) {
                if (depths[i] === NO_MATCH || end[i] <= range[0] || start[i] >= range[1]) continue;
                const row = Math.min(depths[i], endRow - first) - 1;
                addOrJoin((found[row] ??= []), start[i], end[i], (range[1] - range[0]) / width);
            }
            const strips = found.flatMap((stretches, row) => stretches.map((times) => this.#place(times, first + row)));
            return strips.map((strip) => ({ ...strip, width: Math.max(strip.width, NARROWEST_MATCH) }));
        });
    }

    /**
     * @param {Range} times
     * @param {number} row
     * @returns {Strip}
     */
    #place([start, end], row) {
        const [left, right] = this.#view.range;
        const scale = this.#view.width / (right - left);
        const from = Math.max(start, left);
        return { row, x: (from - left) * scale, width: (Math.min(end, right) - from) * scale };
    }

    /**
     * @param {Call} branch
     * @param {number} row
     * @returns {Box}
     */
    #boxOf(branch, row) {
        const [start, end] = branch.range;
        const [left, right] = this.#view.range;
        const { x, width } = this.#place([start, end], row);
        return { branch, row, x, width, ancestor: start <= left && end >= right && end - start > right - left };
    }

    /** @param {Stretch} stretch A lane's calls, or its pauses. */
    #addPart(stretch) {
        const { range, width, narrowest, cutsLanes } = this.#view;
        const { start, end } = this.#chart.samples;
        const least = (narrowest / width) * (range[1] - range[0]);
        const nests = findNests(this.#chart, stretch, range, least);
        const first = this.rows.length;
        /** @type {[Box[][], Range[][]]} */
        const [boxes, thin] = [[], []];
        let labelled = -1;
        for (let i = 0; i < nests.length; i += 4) {
            if (!nests[i + 3] && this.#chart.timed)
                addOrJoin((thin[nests[i + 2] - 1] ??= []), start[nests[i]], end[nests[i + 1] - 1], least);
            for (let row = nests[i + 2] - 1; row < nests[i + 3]; row++) {
                const box = this.#boxOf(new Call(this.#chart, row + 1, nests[i], nests[i + 1]), first + row);
                (boxes[row] ??= []).push(box);
                if (box.width >= NARROWEST_LABELLED) labelled = Math.max(labelled, row);
            }
        }
        const rowCount = Math.min(
            Math.max(boxes.length, thin.length),
            cutsLanes ? labelled + 1 + THIN_ROWS_OF_A_LANE : Infinity,
        );
        for (let row = 0; row < rowCount; row++) {
            this.rows.push(boxes[row] ?? []);
            for (const times of thin[row] ?? [])
                if (Math.min(times[1], range[1]) - Math.max(times[0], range[0]) >= least)
                    this.crowds.push(this.#place(times, first + row));
        }
        if (rowCount > 0) this.#parts.push({ stretch, first, end: this.rows.length });
    }
}

/**
 * @param {Chart} chart
 * @param {ChartView} view
 * @returns {Layout}
 */
export function layOutChart(chart, view) {
    return new ChartLayout(chart, view);
}
