// The profile without its libraries, by the rules of --hide-libraries in src/transform/filter.c.
import { CALLS_ID, FLAG_BUILT_IN, FLAG_RUNTIME, FLAG_SPAN, FLAG_USER } from "./contract.js";
import { Recording } from "./recording.js";
import { treeFromDepths } from "./tree.js";

/** @import { Data, OverviewStyle, PackedFrame } from "./contract.js" */
/** @import { Track } from "./track.js" */
/** @import { Tree } from "./tree.js" */

/** @typedef {{tree: Tree, owns: Float64Array[], recordings: Recording[]}} Stacks `owns` is by packed column. */

/** @param {PackedFrame} frame */
export function isLibrary(frame) {
    return (frame[3] & (FLAG_USER | FLAG_RUNTIME | FLAG_BUILT_IN)) === 0;
}

/** @param {Data} data */
export function canHideLibraries({ frames }) {
    return frames.some((frame) => (frame[3] & (FLAG_USER | FLAG_SPAN)) === FLAG_USER) && frames.some(isLibrary);
}

/**
 * The heaviest stack that is `path` once its libraries are hidden.
 * @param {Data} data
 * @param {Tree} tree With libraries.
 * @param {Float64Array} totals By node.
 * @param {number[]} path
 */
export function pathWithLibraries({ frames }, { count, frame, parent, end }, totals, path) {
    const steps = new Int32Array(count);
    let best = 0;
    for (let node = 1; node < count; node++) {
        const step = steps[parent[node]];
        steps[node] = step + Number(frame[node] === path[step]);
        const isEnd = steps[node] === path.length;
        if (isEnd && (!best || totals[node] > totals[best])) best = node;
        if (isEnd || (steps[node] === step && !isLibrary(frames[frame[node]]))) node = end[node] - 1;
    }
    const whole = [];
    for (; best > 0; best = parent[best]) whole.push(frame[best]);
    return whole.reverse();
}

/**
 * Whether a legend entry has only libraries' frames.
 * @param {Data} data
 * @param {number} entry
 */
export function isOfLibraries({ frames }, entry) {
    return frames.every((frame) => frame[2] !== entry || isLibrary(frame));
}

/**
 * Joins the stacks that differ only in hidden frames. Siblings keep the order in which they first come.
 * @param {Tree} tree
 * @param {boolean[]} hidden By frame.
 * @returns {{tree: Tree, map: Int32Array}} `map` gives each old node's new one.
 */
function mergeWithout({ count, frame, parent }, hidden) {
    const merged = [{ frame: frame[0], depth: 0, children: /** @type {number[]} */ ([]) }];
    /** @type {Map<number, number>} */
    const known = new Map();
    const map = new Int32Array(count);
    for (let node = 1; node < count; node++) {
        const caller = map[parent[node]];
        const key = caller * hidden.length + frame[node];
        map[node] = hidden[frame[node]] ? caller : (known.get(key) ?? merged.length);
        if (map[node] < merged.length) continue;
        known.set(key, map[node]);
        merged[caller].children.push(map[node]);
        merged.push({ frame: frame[node], depth: merged[caller].depth + 1, children: [] });
    }
    const [depths, frames, preorder] = [0, 0, 0].map(() => new Int32Array(merged.length));
    const waiting = [0];
    for (let next = 0, id = waiting.pop(); id !== undefined; next++, id = waiting.pop()) {
        [depths[next], frames[next], preorder[id]] = [merged[id].depth, merged[id].frame, next];
        for (const child of merged[id].children.reverse()) waiting.push(child);
    }
    return { tree: treeFromDepths(depths, frames), map: map.map((id) => preorder[id]) };
}

/**
 * The bands of hidden functions go to the largest of those that had none.
 * @param {OverviewStyle} style
 * @param {Track[]} tracks
 * @param {{tree: Tree, hidden: boolean[], data: Data}} profile
 * @returns {OverviewStyle}
 */
function withBandsPassedOn(style, tracks, { tree, hidden, data }) {
    const sizes = new Float64Array(hidden.length);
    for (const { node, cost } of tracks) node.forEach((id, i) => (sizes[tree.frame[id]] += cost[i]));
    for (const { frame = tree.frame[0] } of style.bands) sizes[frame] = 0;
    const heirs = [...sizes.keys()].filter((frame) => sizes[frame] > 0).sort((a, b) => sizes[a] - sizes[b]);
    const bands = style.bands.flatMap((band) => {
        if (band.frame === undefined || !hidden[band.frame]) return [band];
        const frame = heirs.pop();
        return frame === undefined ? [] : [{ ...band, frame, name: data.frames[frame][0] }];
    });
    return { ...style, bands };
}

/**
 * A finding, and a report's summary by function, are true only of the whole stacks.
 * @param {Data} data
 * @param {Stacks} whole
 * @param {boolean} showsCalls Calls of a hidden function are not its caller's, unless they are the cost on show.
 * @returns {Stacks}
 */
export function withoutLibraries(data, whole, showsCalls) {
    const hidden = data.frames.map(isLibrary);
    const { tree, map } = mergeWithout(whole.tree, hidden);
    const isDropped = (/** @type {string} */ metric, /** @type {number} */ node) =>
        metric === CALLS_ID && !showsCalls && hidden[whole.tree.frame[node]];
    const owns = data.columns.map(({ metric }, column) => {
        const own = new Float64Array(tree.count);
        const { id } = data.metrics[metric];
        whole.owns[column].forEach((cost, node) => (own[map[node]] += isDropped(id, node) ? 0 : cost));
        return own;
    });
    const tracks = whole.recordings.map((recording) =>
        recording.tracks().map((track) => ({
            ...track,
            node: track.node.map((node) => map[node]),
            cost: track.cost.map((cost, i) => (isDropped(recording.metric.id, track.node[i]) ? 0 : cost)),
        })),
    );
    const metrics = data.metrics.map(({ overview, ...metric }, i) => ({
        ...metric,
        finding: "",
        overview: overview?.byFunction ? withBandsPassedOn(overview, tracks[i], { tree, hidden, data }) : overview,
    }));
    const columns = data.columns.map((column) => ({ ...column, fixes: [] }));
    const merged = { ...data, metrics, columns, nodeCount: tree.count };
    return { tree, owns, recordings: metrics.map((metric, i) => new Recording(merged, metric, owns, tracks[i])) };
}
