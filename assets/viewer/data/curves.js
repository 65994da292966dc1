// Each function's own cost at every census or in every run.

/** @import { Recording } from "./recording.js" */
/** @import { Tree } from "./tree.js" */

/** What a heap gains in this first part of its censuses is taken for start-up, and not for growth. */
const START_UP_SHARE = 0.1;

/**
 * @typedef {object} Curves
 * @property {number[]} positions
 * @property {(frame: number) => Float64Array} of By point.
 * @property {Float64Array} growth By frame: its largest rise from one point to any later one.
 */

/** @param {Float64Array} values */
function largestRise(values) {
    let [least, rise] = [Infinity, 0];
    for (let i = 0; i < values.length; i++) {
        least = Math.min(least, values[i]);
        rise = Math.max(rise, values[i] - least);
    }
    return rise;
}

/**
 * @param {Recording} recording A level, or runs.
 * @param {Tree} tree
 * @param {number} frameCount
 * @returns {Curves}
 */
export function curvesOf(recording, tree, frameCount) {
    const [{ node, cost }] = recording.tracks();
    const { positions, edges } = recording.points();
    // Each frame's samples are a linked list.
    const latest = new Int32Array(frameCount).fill(-1);
    const [earlier, pointOf] = [0, 0].map(() => new Int32Array(node.length));
    for (let i = 0, point = 0; i < node.length; i++) {
        if (i === edges[point + 1]) point++;
        pointOf[i] = point;
        earlier[i] = latest[tree.frame[node[i]]];
        latest[tree.frame[node[i]]] = i;
    }
    const of = (/** @type {number} */ frame, values = new Float64Array(positions.length)) => {
        for (let i = latest[frame]; i >= 0; i = earlier[i]) values[pointOf[i]] += cost[i];
        return values;
    };
    const skipped = recording.kind === "level" ? Math.floor(positions.length * START_UP_SHARE) : 0;
    const scratch = new Float64Array(positions.length);
    const growth = Float64Array.from(latest, (sample, frame) =>
        sample < 0 ? 0 : largestRise(of(frame, scratch.fill(0)).subarray(skipped)),
    );
    return { positions, of, growth };
}
