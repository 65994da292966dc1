// The decoded profile, with everything derived from it computed on first use.
import { CalleeBranch, callersOf, reversedRoot } from "./branches.js";
import { decodeCalls, decodeFrames, decodeTrie } from "./decode.js";
import { markFrames } from "./search.js";
import { diffWeights, findMatches, functionCosts, outermostNodes, withTotals, withoutStacksThrough } from "./tree.js";

/** @import { Data, Metric, OwnFixes, PackedChart } from "./data.js" */
/** @import { Costs, Tree } from "./tree.js" */

/**
 * One metric's costs.
 * @typedef {object} Measure
 * @property {Metric} metric
 * @property {Costs} after
 * @property {Costs | null} before Only in a diff.
 * @property {Costs} weights What sets the widths.
 * @property {number} whole What 100% stands for.
 */

/**
 * Remembers the latest result, for as long as the arguments stay the same.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...args: Arguments) => Result} compute
 * @returns {(...args: Arguments) => Result}
 */
export function remember(compute) {
    /** @type {{args: Arguments, result: Result} | undefined} */
    let last;
    return (...args) => {
        if (!last || args.some((value, i) => value !== last?.args[i])) last = { args, result: compute(...args) };
        return last.result;
    };
}

/**
 * @param {Measure[]} measures
 * @param {string} id
 */
export function measureOf(measures, id) {
    return measures.find(({ metric }) => metric.id === id) ?? measures[0];
}

export class Profile {
    /** @param {Data} data */
    constructor(data) {
        const { tree, columns } = decodeTrie(data);
        this.data = data;
        this.frames = decodeFrames(data);
        this.tree = tree;
        this.columns = columns;
        this.runtime = Uint8Array.from(this.frames, (frame) => Number(frame.runtime));
        this.root = new CalleeBranch(tree, tree.frame[0], [0], null);
    }

    reversed = remember(() => reversedRoot(this.tree, this.columns, this.frames.length));

    /** Every metric's costs by node. */
    measures = remember((/** @type {boolean} */ hideRuntime) =>
        this.data.metrics.map((metric, index) => {
            const own = (/** @type {boolean} */ base) =>
                this.columns[
                    this.data.columns.findIndex((column) => column.metric === index && column.base === base)
                ] ?? new Float64Array(this.tree.count);
            return this.#measure(this.tree, metric, own(false), this.data.diff && own(true), hideRuntime);
        }),
    );

    /** Every metric's costs by frame. */
    functions = remember((/** @type {boolean} */ hideRuntime) =>
        this.measures(hideRuntime).map((measure) => {
            const byFrame = (/** @type {Costs} */ costs, /** @type {OwnFixes} */ fixes = {}) => {
                const kept = (fixes[measure.metric.id] ?? []).filter(
                    ([frame]) => !(hideRuntime && this.runtime[frame]),
                );
                return functionCosts(this.tree, costs, this.frames.length, kept);
            };
            const after = byFrame(measure.after, this.data.ownFixes);
            const before = measure.before && byFrame(measure.before, this.data.baseOwnFixes);
            return { ...measure, after, before, weights: after };
        }),
    );

    /** A function's merged callees and callers. A recursive stack counts at its outermost call. */
    around = remember((/** @type {number} */ frame) => {
        const only = new Uint8Array(this.frames.length);
        only[frame] = 1;
        const callees = new CalleeBranch(this.tree, frame, outermostNodes(this.tree, only), null);
        return { callees, callers: callersOf(callees, this.frames.length) };
    });

    /** The highlighted frames, or null when nothing is asked for. */
    marked = remember((/** @type {string} */ search, /** @type {number} */ legend) => {
        if (!search && legend < 0) return null;
        const marked = markFrames(this.frames, search, legend);
        // `all` is in every stack, and a search for "al" is not meant to find it.
        marked[this.root.frame] = 0;
        return marked;
    });

    matches = remember(findMatches);

    /** The chart's calls, and a branch for each that has been asked for. */
    chart = remember((/** @type {PackedChart} */ packed) => {
        const calls = decodeCalls(packed, this.root.frame);
        const { tree } = calls;
        /** @type {Map<number, CalleeBranch>} */
        const branches = new Map();
        const branchOf = (/** @type {number} */ node) => {
            const missing = [];
            for (let link = node; link >= 0 && !branches.has(link); link = tree.parent[link]) missing.push(link);
            for (const link of missing.reverse()) {
                const parent = branches.get(tree.parent[link]) ?? null;
                branches.set(link, new CalleeBranch(tree, tree.frame[link], [link], parent));
            }
            return /** @type {CalleeBranch} */ (branches.get(node));
        };
        const outermost = [];
        for (let node = 1; node < tree.count; node = tree.end[node]) outermost.push(node);
        const { metric } = measureOf(this.measures(false), packed.metric);
        const measure = remember((/** @type {boolean} */ hide) => this.#measure(tree, metric, calls.own, null, hide));
        return { calls, branchOf, outermost, measure };
    });

    /**
     * @param {Tree} tree
     * @param {Metric} metric
     * @param {Float64Array} ownAfter
     * @param {Float64Array | null} ownBefore
     * @param {boolean} hideRuntime
     * @returns {Measure}
     */
    #measure(tree, metric, ownAfter, ownBefore, hideRuntime) {
        const costs = (/** @type {Float64Array} */ own) =>
            withTotals(tree, hideRuntime ? withoutStacksThrough(tree, own, this.runtime) : own);
        const after = costs(ownAfter);
        const before = ownBefore && costs(ownBefore);
        const weights = before ? diffWeights(tree, before, after) : after;
        return { metric, after, before, weights, whole: metric.whole || after.total[0] };
    }
}
