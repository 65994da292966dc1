// Samples in the order of events, joined into calls by the rules of src/view/chart.c. There can be
// millions of calls, so none is stored: a call is the run of samples that share a stack down to it.
import { costsWithin, extentOf, newSamples } from "./track.js";
import { NO_MATCH, firstMatchDepths, outermostNodes, withoutStacksThrough } from "./tree.js";

/** @import { Frame } from "./decode.js" */
/** @import { Range, Samples, Track } from "./track.js" */
/** @import { Costs, Tree } from "./tree.js" */

/** @typedef {{tree: Tree, frames: Frame[], fromLeaves: boolean, hide: boolean}} ChartOptions */

/** @typedef {[from: number, to: number]} Stretch Of a chart's samples. */

/** @typedef {{name: string, calls: Stretch, pauses: Stretch}} Lane */

/** Idle time of more than this part of the chart ends the calls before it. */
const LONG_IDLE_DIVISOR = 1000;

export class Chart {
    /** @type {Lane[]} */
    lanes = [];
    #options;
    /** By node: its outermost frame of the runtime's, or -1 if it is no pause. */
    #pauses;

    /**
     * @param {(Samples & {name: string})[]} tracks
     * @param {boolean} timed Whether the x axis is nanoseconds; otherwise it is cost.
     * @param {ChartOptions} options
     */
    constructor(tracks, timed, options) {
        const { tree } = options;
        const count = tracks.reduce((sum, { node }) => sum + node.length, 0);
        this.#options = options;
        this.#pauses = new Int32Array(tree.count).fill(-1);
        for (const node of timed ? outermostNodes(tree, runtimeOf(options)) : [])
            this.#pauses.fill(tree.frame[node], node, tree.end[node]);
        this.timed = timed;
        /** @type {Range} */
        this.extent = count ? extentOf(tracks) : [0, 1];
        /** Each lane's calls, and then its pauses. */
        this.samples = newSamples(tracks[0].timing, count);
        /** By sample: how many frames it has. */
        this.depth = new Int32Array(count);
        /** By sample: how many of its calls go on from the sample before. */
        this.shared = new Int32Array(count + 1);
        tracks.reduce((first, track) => this.#addLane(track, first), 0);
    }

    /**
     * @param {Samples & {name: string}} track
     * @param {number} first
     */
    #addLane({ name, start, end, cost, node }, first) {
        const { tree, frames, hide } = this.#options;
        const { samples, depth, shared } = this;
        const pauses = this.#pauses;
        const longIdle = (this.extent[1] - this.extent[0]) / LONG_IDLE_DIVISOR;
        const firstPause = node.reduce((sum, id) => (pauses[id] < 0 ? sum + 1 : sum), first);
        let [nextCall, nextPause, resumption, pauseStart] = [first, firstPause, -1, 0];
        for (let i = 0; i < node.length; i++) {
            const pause = pauses[node[i]];
            const at = pause < 0 ? nextCall++ : nextPause++;
            samples.start[at] = start[i];
            samples.end[at] = end[i];
            samples.cost[at] = pause >= 0 && hide ? 0 : cost[i];
            samples.node[at] = node[i];
            depth[at] = pause < 0 ? tree.depth[node[i]] : 1;
            if (pause < 0) {
                if (start[i] === resumption) shared[at] = this.#sharedDepth(samples.node[at - 1], node[i]);
                resumption = end[i];
                continue;
            }
            if (at > firstPause && pauses[samples.node[at - 1]] === pause && samples.end[at - 1] === start[i])
                shared[at] = 1;
            else pauseStart = start[i];
            if (start[i] === resumption && !(frames[pause].idle && end[i] - pauseStart > longIdle)) resumption = end[i];
        }
        this.lanes.push({ name, calls: [first, firstPause], pauses: [firstPause, hide ? firstPause : nextPause] });
        return nextPause;
    }

    /**
     * @param {number} one
     * @param {number} other
     */
    #sharedDepth(one, other) {
        const { frame, parent, depth, end } = this.#options.tree;
        if (!this.#options.fromLeaves) {
            while (other < one || other >= end[one]) one = parent[one];
            return depth[one];
        }
        let count = 0;
        for (; one > 0 && frame[one] === frame[other]; one = parent[one], other = parent[other]) count++;
        return count;
    }

    /**
     * @param {number} sample
     * @param {number} depth 0 is `all`.
     */
    frameAt(sample, depth) {
        const { tree, fromLeaves } = this.#options;
        let node = this.samples.node[sample];
        if (depth === 0) return tree.frame[0];
        if (this.#pauses[node] >= 0) return this.#pauses[node];
        for (let climbs = fromLeaves ? depth - 1 : tree.depth[node] - depth; climbs > 0; climbs--)
            node = tree.parent[node];
        return tree.frame[node];
    }

    /**
     * The call at a depth that holds some samples.
     * @param {number} depth
     * @param {number} from
     * @param {number} to
     */
    callAround(depth, from, to = from + 1) {
        if (depth === 0) return new Call(this, 0, 0, this.depth.length);
        while (this.shared[from] >= depth) from--;
        while (this.shared[to] >= depth) to++;
        return new Call(this, depth, from, to);
    }

    /**
     * What calls are measured by: each sample's cost within a range, and the sum of those before it.
     * @param {Range} range
     * @returns {Costs}
     */
    costsIn(range) {
        const own = costsWithin(this.samples, range);
        const total = new Float64Array(own.length + 1);
        for (let i = 0; i < own.length; i++) total[i + 1] = total[i] + own[i];
        return { own, total };
    }

    /**
     * By sample: the depth of its outermost match as it is drawn, or NO_MATCH.
     * @param {Uint8Array} marked By frame.
     */
    matchDepths(marked) {
        const { tree, fromLeaves, hide } = this.#options;
        const depths = firstMatchDepths(tree, marked);
        for (let node = 1; fromLeaves && node < tree.count; node++) {
            if (depths[node] < NO_MATCH) depths[node] = marked[tree.frame[node]] ? 1 : depths[tree.parent[node]] + 1;
        }
        return this.samples.node.map((node) =>
            this.#pauses[node] < 0 ? depths[node] : hide || depths[node] === NO_MATCH ? NO_MATCH : 1,
        );
    }
}

/** A box of a chart. Its costs are those of `Chart.costsIn`. */
export class Call {
    #frame = -1;

    /**
     * @param {Chart} chart
     * @param {number} depth
     * @param {number} from Its first sample.
     * @param {number} to
     */
    constructor(chart, depth, from, to) {
        this.chart = chart;
        this.depth = depth;
        this.from = from;
        this.to = to;
    }

    get frame() {
        return this.#frame < 0 ? (this.#frame = this.chart.frameAt(this.from, this.depth)) : this.#frame;
    }

    /** @returns {Call | null} */
    get parent() {
        return this.depth ? this.chart.callAround(this.depth - 1, this.from, this.to) : null;
    }

    /** @returns {Range} */
    get range() {
        const { samples, extent } = this.chart;
        return this.depth ? [samples.start[this.from], samples.end[this.to - 1]] : extent;
    }

    get laneName() {
        return this.chart.lanes.filter(({ calls }) => this.depth && calls[0] <= this.from).at(-1)?.name ?? "";
    }

    /** @param {Costs} costs */
    total({ total }) {
        return total[this.to] - total[this.from];
    }

    /** @param {Costs} costs */
    own({ own }) {
        let sum = 0;
        for (let i = this.from; i < this.to; i++) if (this.chart.depth[i] === this.depth) sum += own[i];
        return sum;
    }

    /** @param {unknown} other */
    equals(other) {
        return other instanceof Call && other.from === this.from && other.depth === this.depth;
    }
}

/** @param {ChartOptions} options */
function runtimeOf({ frames }) {
    return Uint8Array.from(frames, ({ runtime }) => Number(runtime));
}

/**
 * One lane, in which each stack is as wide as its cost.
 * @param {number[]} nodes
 * @param {number[]} costs
 * @param {ChartOptions} options
 */
function chartInOrder(nodes, costs, options) {
    const { tree, hide } = options;
    const shown = new Float64Array(tree.count).fill(1);
    const isShown = hide ? withoutStacksThrough(tree, shown, runtimeOf(options)) : shown;
    const kept = [...nodes.keys()].filter((i) => isShown[nodes[i]]);
    const samples = newSamples("spread", kept.length);
    kept.forEach((index, i) => {
        samples.node[i] = nodes[index];
        samples.start[i] = i && samples.end[i - 1];
        samples.end[i] = samples.start[i] + (samples.cost[i] = costs[index]);
    });
    return new Chart([{ name: "", ...samples }], false, options);
}

/**
 * @param {Track[]} tracks
 * @param {ChartOptions} options
 */
export function chartOfTracks(tracks, options) {
    if (tracks.every(({ timing }) => timing !== "none")) return new Chart(tracks, true, options);
    const joined = (/** @type {"node" | "cost"} */ field) => tracks.flatMap((track) => Array.from(track[field]));
    return chartInOrder(joined("node"), joined("cost"), options);
}

/**
 * Stacks come in the order that the input first had them.
 * @param {Float64Array} own
 * @param {ChartOptions} options
 */
export function chartOfColumn(own, options) {
    const nodes = [...own.keys()].filter((node) => own[node] > 0);
    const costs = nodes.map((node) => own[node]);
    return chartInOrder(nodes, costs, options);
}
