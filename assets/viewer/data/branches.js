// The trees that get drawn. A branch merges the trie's nodes that share one path of frames, and finds
// its children only when asked, so the work follows what is wide enough to see. Branches hold no
// costs: one tree serves every metric.

/** @import { Costs, Matches, Tree } from "./tree.js" */

/** @typedef {CalleeBranch | CallerBranch} Branch */

/**
 * @param {Float64Array} values
 * @param {ArrayLike<number>} nodes
 */
function sumAt(values, nodes, from = 0, to = nodes.length) {
    let sum = 0;
    for (let i = from; i < to; i++) sum += values[nodes[i]];
    return sum;
}

/** A branch whose children are the functions that it calls. */
export class CalleeBranch {
    depth = 0;
    /** @type {CalleeBranch[] | null} */
    #children = null;

    /**
     * @param {Tree} tree
     * @param {number} frame
     * @param {number[]} nodes
     * @param {CalleeBranch | null} parent
     */
    constructor(tree, frame, nodes, parent) {
        this.tree = tree;
        this.frame = frame;
        this.nodes = nodes;
        this.parent = parent;
        this.depth = parent ? parent.depth + 1 : 0;
    }

    /** How many nodes it merges. */
    get size() {
        return this.nodes.length;
    }

    /** @param {Costs} costs */
    total(costs) {
        return sumAt(costs.total, this.nodes);
    }

    /** @param {Costs} costs */
    own(costs) {
        return sumAt(costs.own, this.nodes);
    }

    /**
     * The part of the total with a match here or further from the root.
     * @param {Costs} _costs
     * @param {Matches} matches
     */
    matched(_costs, matches) {
        return sumAt(matches.within, this.nodes);
    }

    /** In name order. */
    children() {
        return (this.#children ??= this.#mergeCallees());
    }

    /** @param {number} index */
    child(index) {
        return this.children()[index];
    }

    /** @param {Costs} costs */
    childTotals(costs) {
        return Float64Array.from(this.children(), (child) => child.total(costs));
    }

    #mergeCallees() {
        const { frame, end } = this.tree;
        /** @type {Map<number, CalleeBranch>} */
        const byFrame = new Map();
        for (const node of this.nodes) {
            for (let child = node + 1; child < end[node]; child = end[child]) {
                const known = byFrame.get(frame[child]);
                if (known) known.nodes.push(child);
                else byFrame.set(frame[child], new CalleeBranch(this.tree, frame[child], [child], this));
            }
        }
        return [...byFrame.values()].sort((a, b) => a.frame - b.frame);
    }
}

/**
 * Stacks being followed toward the root. Each branch owns a range of these arrays and sorts it in
 * place for its children, so the whole tree takes the memory of one level.
 * @typedef {object} Climb
 * @property {Tree} tree
 * @property {keyof Costs} carried Which cost of its origin a stack carries.
 * @property {number} originDepth The depth of the branches that stand for the origins themselves.
 * @property {Int32Array} origins Where each stack started.
 * @property {Int32Array} next The node that each reaches next; 0 or less when it has ended.
 * @property {Int32Array} spareOrigins
 * @property {Int32Array} spareNext
 * @property {Int32Array} slots By frame; all zero between sorts.
 */

/**
 * A range of stacks parted by caller. Caller `i` has the stacks from `edges[i]` up to `edges[i + 1]`.
 * @typedef {{frames: Int32Array, edges: Int32Array}} Callers
 */

// The first climb covers a whole profile before any of this is compiled. A function with one loop is
// compiled once, where one with several is compiled again for each.

/**
 * Counts in `slots` the stacks that reach each frame next, and gives those frames in order.
 * @param {Climb} climb
 * @param {number} from
 * @param {number} to
 */
function countCallers({ tree: { frame }, next, spareNext: found, slots }, from, to) {
    let count = 0;
    for (let i = from; i < to; i++) {
        if (next[i] > 0 && slots[frame[next[i]]]++ === 0) found[count++] = frame[next[i]];
    }
    return found.slice(0, count).sort();
}

/**
 * Turns each frame's count into the start of its range.
 * @param {Int32Array} slots
 * @param {Int32Array} frames
 * @param {number} from
 */
function allotRanges(slots, frames, from) {
    const edges = new Int32Array(frames.length + 1);
    edges[0] = from;
    for (let i = 0; i < frames.length; i++) {
        edges[i + 1] = edges[i] + slots[frames[i]];
        slots[frames[i]] = edges[i];
    }
    return edges;
}

/**
 * Deals the stacks into their ranges of the spare arrays, each a level further up.
 * @param {Climb} climb
 * @param {number} from
 * @param {number} to
 * @param {number} ended Where the stacks that have ended go.
 */
function dealStacks({ tree: { frame, parent }, origins, next, spareOrigins, spareNext, slots }, from, to, ended) {
    for (let i = from; i < to; i++) {
        const node = next[i];
        const slot = node > 0 ? slots[frame[node]]++ : ended++;
        spareOrigins[slot] = origins[i];
        spareNext[slot] = node > 0 ? parent[node] : 0;
    }
}

/**
 * Sorts a range of stacks by the frame they reach next, ended ones last, and moves each up a level.
 * @param {Climb} climb
 * @param {number} from
 * @param {number} to
 * @returns {Callers}
 */
function climbOneLevel(climb, from, to) {
    const frames = countCallers(climb, from, to);
    const edges = allotRanges(climb.slots, frames, from);
    dealStacks(climb, from, to, edges[frames.length]);
    climb.origins.set(climb.spareOrigins.subarray(from, to), from);
    climb.next.set(climb.spareNext.subarray(from, to), from);
    for (let i = 0; i < frames.length; i++) climb.slots[frames[i]] = 0;
    return { frames, edges };
}

/** A branch whose children are the functions that call it. */
export class CallerBranch {
    /** @type {Callers | null} */
    #callers = null;
    /** @type {CallerBranch[]} Only those asked for, since nearly all of a large profile's are too thin to draw. */
    #children = [];
    /** @type {Costs | null} */
    #summed = null;
    #sum = 0;
    depth = 0;

    /**
     * @param {Climb} climb
     * @param {{frame: number, from: number, to: number}} group
     * @param {CallerBranch | null} parent
     */
    constructor(climb, { frame, from, to }, parent) {
        this.climb = climb;
        this.frame = frame;
        this.from = from;
        this.to = to;
        this.parent = parent;
        this.depth = parent ? parent.depth + 1 : 0;
    }

    /** How many stacks it merges. */
    get size() {
        return this.to - this.from;
    }

    /** @param {Costs} costs */
    total(costs) {
        if (costs !== this.#summed) {
            this.#summed = costs;
            this.#sum =
                this.parent?.size === this.size && this.parent.#summed === costs
                    ? this.parent.#sum
                    : sumAt(costs[this.climb.carried], this.climb.origins, this.from, this.to);
        }
        return this.#sum;
    }

    /**
     * Only the frames where the stacks start have spent any of the cost themselves.
     * @param {Costs} costs
     */
    own(costs) {
        const { origins, originDepth } = this.climb;
        if (this.depth < originDepth) return costs.own[0];
        return this.depth === originDepth ? sumAt(costs.own, origins, this.from, this.to) : 0;
    }

    /**
     * The part of the total with a match here or among the callers.
     * @param {Costs} costs
     * @param {Matches} matches
     */
    matched(costs, { firstDepth }) {
        const { tree, origins, carried, originDepth } = this.climb;
        const climbed = Math.max(this.depth - originDepth, 0);
        const values = costs[carried];
        let sum = 0;
        for (let i = this.from; i < this.to; i++) {
            if (firstDepth[origins[i]] <= tree.depth[origins[i]] - climbed) sum += values[origins[i]];
        }
        return sum;
    }

    /** In name order. */
    children() {
        return Array.from(this.#climbed().frames, (_, index) => this.child(index));
    }

    /** @param {number} index */
    child(index) {
        const { frames, edges } = this.#climbed();
        const group = { frame: frames[index], from: edges[index], to: edges[index + 1] };
        return (this.#children[index] ??= new CallerBranch(this.climb, group, this));
    }

    /** @param {Costs} costs */
    childTotals(costs) {
        const { edges } = this.#climbed();
        if (edges[1] === this.to) return Float64Array.of(this.total(costs));
        const { carried, origins } = this.climb;
        const totals = new Float64Array(edges.length - 1);
        for (let i = 0; i < totals.length; i++) totals[i] = sumAt(costs[carried], origins, edges[i], edges[i + 1]);
        return totals;
    }

    #climbed() {
        return (this.#callers ??= climbOneLevel(this.climb, this.from, this.to));
    }
}

/**
 * @param {Pick<Climb, "tree" | "carried" | "originDepth" | "origins" | "next">} stacks
 * @param {number} frame
 * @param {number} frameCount
 */
function startClimb(stacks, frame, frameCount) {
    const to = stacks.origins.length;
    const [spareOrigins, spareNext, slots] = [to, to, frameCount].map((length) => new Int32Array(length));
    return new CallerBranch({ ...stacks, spareOrigins, spareNext, slots }, { frame, from: 0, to }, null);
}

/**
 * The whole profile merged from the leaves, under `all`.
 * @param {Tree} tree
 * @param {Float64Array[]} columns Every metric's own costs.
 * @param {number} frameCount
 */
export function reversedRoot(tree, columns, frameCount) {
    const costly = new Int32Array(tree.count);
    let count = 0;
    for (let node = 0; node < tree.count; node++) {
        let column = 0;
        while (column < columns.length && columns[column][node] === 0) column++;
        if (column < columns.length) costly[count++] = node;
    }
    const origins = costly.subarray(0, count);
    const next = origins.slice();
    return startClimb({ tree, carried: "own", originDepth: 1, origins, next }, tree.frame[0], frameCount);
}

/**
 * One function with its merged callers.
 * @param {CalleeBranch} callees The function's outermost occurrences.
 * @param {number} frameCount
 */
export function callersOf({ tree, nodes, frame }, frameCount) {
    const origins = Int32Array.from(nodes);
    const next = origins.map((node) => tree.parent[node]);
    return startClimb({ tree, carried: "total", originDepth: 0, origins, next }, frame, frameCount);
}

/**
 * The branches from the root to this one.
 * @param {Branch} branch
 */
export function ancestry(branch) {
    const chain = [];
    for (let link = /** @type {Branch | null} */ (branch); link; link = link.parent) chain.push(link);
    return chain.reverse();
}

/**
 * The frames that lead from the root to a branch, which name it in every metric.
 * @param {Branch} branch
 */
export function pathOf(branch) {
    return ancestry(branch)
        .slice(1)
        .map((link) => link.frame);
}

/**
 * Follows a path for as long as it exists and has cost.
 * @param {Branch} root
 * @param {number[]} path
 * @param {Costs} costs
 */
export function followPath(root, path, costs) {
    let branch = root;
    for (const frame of path) {
        const child = branch.children().find((candidate) => candidate.frame === frame);
        if (!child?.total(costs)) break;
        branch = child;
    }
    return branch;
}
