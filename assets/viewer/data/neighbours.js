// What a function's cost comes from and goes to, counted as `--to callers` does. Results are by frame.
import { outermostNodes } from "./tree.js";

/** @import { Costs, Tree } from "./tree.js" */

/**
 * @typedef {object} Centre The function in question.
 * @property {Tree} tree
 * @property {number} frame
 * @property {number} frameCount
 * @property {number[]} outermost Its nodes that stand on no other of its own.
 */

/**
 * @param {Tree} tree
 * @param {number} frame
 * @param {number} frameCount
 * @returns {Centre}
 */
export function centreOn(tree, frame, frameCount) {
    const only = new Uint8Array(frameCount);
    only[frame] = 1;
    return { tree, frame, frameCount, outermost: outermostNodes(tree, only) };
}

/**
 * Its total, parted by the nearest caller that counts. Stacks with none go to the root's frame.
 * @param {Centre} centre
 * @param {Costs} costs
 * @param {(frame: number) => boolean} counts
 */
export function costByCaller({ tree: { frame, parent, count }, frameCount, outermost }, { total }, counts) {
    const nearest = new Int32Array(count);
    for (let node = 1; node < count; node++) {
        nearest[node] = counts(frame[parent[node]]) ? parent[node] : nearest[parent[node]];
    }
    const sums = new Float64Array(frameCount);
    for (const node of outermost) sums[frame[nearest[node]]] += total[node];
    return sums;
}

/**
 * What it inherits, parted by callee. A recursive stack counts at its innermost call.
 * @param {Centre} centre
 * @param {Costs} costs
 */
export function costByCallee({ tree, frame, frameCount, outermost }, { own }) {
    const sums = new Float64Array(frameCount);
    const callee = new Int32Array(tree.count);
    for (const top of outermost) {
        for (let node = top + 1; node < tree.end[top]; node++) {
            if (tree.frame[node] === frame) continue;
            const parent = tree.parent[node];
            callee[node] = tree.frame[parent] === frame ? tree.frame[node] : callee[parent];
            sums[callee[node]] += own[node];
        }
    }
    return sums;
}

/**
 * Its direct calls, recursive ones included.
 * @param {Centre} centre
 * @param {Costs} calls
 */
export function directCalls({ tree, frame, frameCount }, { own }) {
    const [callers, callees] = [0, 0].map(() => new Float64Array(frameCount));
    for (let node = 1; node < tree.count; node++) {
        const caller = tree.frame[tree.parent[node]];
        if (tree.frame[node] === frame) callers[caller] += own[node];
        if (caller === frame) callees[tree.frame[node]] += own[node];
    }
    return { callers, callees };
}

/**
 * Its calls that come by one path.
 * @param {Centre} centre
 * @param {Costs} calls
 * @param {number[]} path Frames, from its caller outward.
 */
export function callsAlong({ tree, frame }, { own }, path) {
    let sum = 0;
    for (let node = 1; node < tree.count; node++) {
        if (tree.frame[node] !== frame) continue;
        let link = node;
        if (path.every((caller) => tree.frame[(link = tree.parent[link])] === caller)) sum += own[node];
    }
    return sum;
}
