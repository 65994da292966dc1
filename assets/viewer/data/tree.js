// Call trees as arrays in preorder, and the passes over them. Node 0 is the root.

/**
 * @typedef {object} Tree
 * @property {number} count
 * @property {Int32Array} frame
 * @property {Int32Array} depth
 * @property {Int32Array} parent -1 for the root.
 * @property {Int32Array} end The first node after a node's subtree.
 */

/** @typedef {{own: Float64Array, total: Float64Array}} Costs Whole numbers, by node or by frame. */

/**
 * @param {Int32Array} depth
 * @param {Int32Array} frame
 * @returns {Tree}
 */
export function treeFromDepths(depth, frame) {
    const count = depth.length;
    const parent = new Int32Array(count);
    const end = new Int32Array(count).fill(count);
    for (let node = 0; node < count; node++) {
        let open = node - 1;
        for (; open >= 0 && depth[open] >= depth[node]; open = parent[open]) end[open] = node;
        parent[node] = open;
    }
    return { count, frame, depth, parent, end };
}

/**
 * @param {Tree} tree
 * @param {Float64Array} own
 * @returns {Costs}
 */
export function withTotals({ count, parent }, own) {
    const total = own.slice();
    for (let node = count - 1; node > 0; node--) total[parent[node]] += total[node];
    return { own, total };
}

/**
 * The nodes of marked frames that stand on no other marked frame.
 * @param {Tree} tree
 * @param {Uint8Array} marked By frame.
 */
export function outermostNodes({ count, frame, end }, marked) {
    const nodes = [];
    for (let node = 0; node < count; node++) {
        if (!marked[frame[node]]) continue;
        nodes.push(node);
        node = end[node] - 1;
    }
    return nodes;
}

/**
 * Own costs without the stacks through a marked frame.
 * @param {Tree} tree
 * @param {Float64Array} own
 * @param {Uint8Array} marked By frame.
 */
export function withoutStacksThrough(tree, own, marked) {
    const kept = own.slice();
    for (const node of outermostNodes(tree, marked)) kept.fill(0, node, tree.end[node]);
    return kept;
}

/**
 * What sets the widths in a diff: the later costs, and the earlier ones where a cost vanished.
 * @param {Tree} tree
 * @param {Costs} before
 * @param {Costs} after
 * @param {keyof Costs} carried Which of a node's costs must be gone.
 */
export function diffWeights(tree, before, after, carried) {
    const own = after.own.slice();
    for (let node = 0; node < tree.count; node++) {
        if (after[carried][node] === 0) own[node] = before.own[node];
    }
    return withTotals(tree, own);
}

/**
 * Costs by frame. A total counts a stack once, however often the function appears in it.
 * @param {Tree} tree
 * @param {Costs} costs
 * @param {number} frameCount
 * @param {[frame: number, count: number][]} ownFixes
 * @returns {Costs}
 */
export function functionCosts({ count, frame, end }, costs, frameCount, ownFixes) {
    const own = new Float64Array(frameCount);
    const total = new Float64Array(frameCount);
    const countedUntil = new Int32Array(frameCount);
    for (let node = 0; node < count; node++) {
        own[frame[node]] += costs.own[node];
        if (node < countedUntil[frame[node]]) continue;
        total[frame[node]] += costs.total[node];
        countedUntil[frame[node]] = end[node];
    }
    for (const [fixed, fix] of ownFixes) {
        own[fixed] += fix;
        total[fixed] = Math.max(total[fixed], own[fixed]);
    }
    return { own, total };
}

/**
 * @typedef {object} Matches
 * @property {Float64Array} within By node: the part of its total that passes through a match in its subtree.
 * @property {Int32Array} firstDepth By node: the depth of the outermost match in its stack, or NO_MATCH.
 */

export const NO_MATCH = 2 ** 30;

/**
 * @param {Tree} tree
 * @param {Costs} costs
 * @param {Uint8Array} marked By frame.
 * @returns {Matches}
 */
export function findMatches(tree, { total }, marked) {
    const { count, frame, parent } = tree;
    const within = new Float64Array(count);
    for (let node = count - 1; node >= 0; node--) {
        if (marked[frame[node]]) within[node] = total[node];
        if (node > 0) within[parent[node]] += within[node];
    }
    return { within, firstDepth: firstMatchDepths(tree, marked) };
}

/**
 * By node: the depth of the outermost match in its stack, or NO_MATCH.
 * @param {Tree} tree
 * @param {Uint8Array} marked By frame.
 */
export function firstMatchDepths(tree, marked) {
    const depths = new Int32Array(tree.count).fill(NO_MATCH);
    for (const node of outermostNodes(tree, marked)) depths.fill(tree.depth[node], node, tree.end[node]);
    return depths;
}

/**
 * By node: whether its stack starts with these frames.
 * @param {Tree} tree
 * @param {number[]} path
 * @param {boolean} fromLeaves Whether stacks are read leaf first.
 */
export function stacksAlong({ count, frame, depth, parent }, path, fromLeaves) {
    const agrees = new Uint8Array(count);
    if (fromLeaves) {
        return agrees.map((_, node) => {
            let step = 0;
            for (let link = node; link > 0 && frame[link] === path[step]; link = parent[link]) step++;
            return Number(step === path.length);
        });
    }
    agrees[0] = 1;
    for (let node = 1; node < count; node++) {
        if (depth[node] > path.length || frame[node] === path[depth[node] - 1]) agrees[node] = agrees[parent[node]];
    }
    return agrees.map((is, node) => (depth[node] < path.length ? 0 : is));
}
