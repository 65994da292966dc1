// Flame charts: calls placed by their start and duration, and a lane per thread.

/** @import { Branch } from "../data/branches.js" */
/** @import { Chart } from "../data/decode.js" */
/** @import { Layout } from "./layout.js" */

/** @typedef {[from: number, to: number]} Range A stretch of the x axis. */

/**
 * @typedef {object} ChartOptions
 * @property {number} span The length of the whole axis.
 * @property {Range} range
 * @property {number} width
 * @property {number} narrowest
 * @property {boolean} showRoot
 * @property {boolean} upward
 * @property {(node: number) => boolean} isHidden
 * @property {(node: number) => Branch} branchOf
 */

/**
 * @param {Chart} chart
 * @param {number} node
 * @param {Range} range
 */
function overlapOf({ start, duration }, node, [from, to]) {
    return Math.min(start[node] + duration[node], to) - Math.max(start[node], from);
}

/**
 * Appends one lane's rows to a layout.
 * @param {Required<Layout>} layout
 * @param {Chart} chart
 * @param {{first: number, end: number}} lane
 * @param {ChartOptions} options
 */
function layOutLane({ rows, crowds }, chart, lane, { range, width, narrowest, showRoot, isHidden, branchOf }) {
    const { tree, start, duration } = chart;
    const [from, to] = range;
    const pixels = (/** @type {number} */ length) => (length / (to - from)) * width;
    const rootRow = showRoot ? rows.length : rows.length - 1;
    for (let node = showRoot ? 0 : lane.first; node < lane.end;) {
        const overlap = overlapOf(chart, node, range);
        if (overlap > 0 && !isHidden(node)) {
            const row = rootRow + tree.depth[node];
            const x = pixels(Math.max(start[node] - from, 0));
            rows[row] ??= [];
            if (pixels(overlap) >= narrowest) {
                const ancestor = overlap === to - from && duration[node] > overlap;
                rows[row].push({ branch: branchOf(node++), row, x, width: pixels(overlap), ancestor });
                continue;
            }
            addToCrowd(crowds, row, x, x + pixels(overlap));
        }
        node = tree.end[node];
    }
}

/**
 * Without these marks a stretch of short calls would pass for idle time.
 * @param {Map<number, Range[]>} crowds
 * @param {number} row
 * @param {number} left
 * @param {number} right
 */
function addToCrowd(crowds, row, left, right) {
    if (!crowds.has(row)) crowds.set(row, []);
    const stretches = crowds.get(row) ?? [];
    const last = stretches[stretches.length - 1];
    if (last && left - last[1] < 0.5) last[1] = right;
    else stretches.push([left, right]);
}

/**
 * How deep a lane is when the whole chart is in view.
 * @param {Chart} chart
 * @param {{first: number, end: number}} lane
 * @param {ChartOptions} options
 */
function unzoomedDepth({ tree, duration }, lane, { span, width, narrowest, isHidden }) {
    let depth = 0;
    for (let node = lane.first; node < lane.end;) {
        const isDrawn = (duration[node] / span) * width >= narrowest && !isHidden(node);
        if (isDrawn) depth = Math.max(depth, tree.depth[node]);
        node = isDrawn ? node + 1 : tree.end[node];
    }
    return depth;
}

/**
 * The first lane is at the top and each name is above its lane, whichever way the stacks grow.
 * @param {Chart} chart
 * @param {ChartOptions} options
 * @returns {Layout}
 */
export function layOutChart(chart, options) {
    /** @type {Required<Layout>} */
    const layout = { rows: [], deepen() {}, homeRow: 0, laneNames: new Map(), crowds: new Map() };
    const { rows } = layout;
    const busiest = chart.lanes.reduce((most, lane) => (lane.end - lane.first > most.end - most.first ? lane : most));
    for (const lane of options.upward ? [...chart.lanes].reverse() : chart.lanes) {
        const addName = () => lane.name && layout.laneNames.set(rows.push([]) - 1, lane.name);
        if (lane === busiest) layout.homeRow = rows.length;
        if (!options.upward) addName();
        // A lane keeps its height in a shallow stretch, so that the others do not jump about.
        const end = rows.length + unzoomedDepth(chart, lane, options);
        layOutLane(layout, chart, lane, options);
        while (rows.length < end) rows.push([]);
        if (options.upward) addName();
    }
    return layout;
}

/**
 * The cost of some calls that falls in a range, taking each call's cost as evenly spread.
 * @param {Chart} chart
 * @param {Float64Array} totals By node.
 * @param {number[]} nodes
 * @param {Range} range
 */
export function costInRange(chart, totals, nodes, range) {
    let cost = 0;
    for (const node of nodes) {
        const overlap = overlapOf(chart, node, range);
        if (overlap > 0) cost += totals[node] * (overlap / chart.duration[node]);
    }
    return cost;
}

/**
 * Moves a range inside the axis, keeping its length where it can.
 * @param {Range} range
 * @param {number} span
 * @returns {Range}
 */
export function clampRange([from, to], span) {
    const length = Math.min(Math.max(Math.round(to - from), 1), span);
    const start = Math.min(Math.max(Math.round(from), 0), span - length);
    return [start, start + length];
}
