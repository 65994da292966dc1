// The decoded profile, with everything derived from it computed on first use.
import { CalleeBranch, callersOf, reversedRoot } from "./branches.js";
import { decodeChart, decodeFrames, decodeTrie } from "./decode.js";
import { centreOn } from "./neighbours.js";
import { remember } from "./remember.js";
import { findFrames } from "./search.js";
import { subjectOf, sumByFunction, sumByNode, weightsOf } from "./subject.js";
import { findMatches } from "./tree.js";

/** @import { Data, PackedChart } from "./contract.js" */
/** @import { Column, ColumnPair, Subject } from "./subject.js" */

/**
 * The reader's choices that decide which costs are on show.
 * @typedef {{hide: boolean}} Choice
 */

/**
 * All that follows from one choice. Whatever is worked out from costs is remembered by the identity
 * of this or of its parts, and so need not know what a choice consists of.
 * @typedef {object} Sums
 * @property {ColumnPair[]} columns By metric.
 * @property {Subject[]} subjects Their sums by node.
 * @property {() => Subject[]} functions The same by frame.
 * @property {() => import("./branches.js").CallerBranch} reversed
 */

/**
 * @param {Data} data
 * @param {Float64Array[]} owns By packed column.
 * @param {boolean} base Whether to give the earlier run of a diff.
 * @returns {Column[]} By metric.
 */
function columnsOfRun(data, owns, base) {
    return data.metrics.map((metric, index) => ({
        metric,
        own:
            owns[data.columns.findIndex((column) => column.metric === index && column.base === base)] ??
            new Float64Array(data.nodeCount),
        fixes: (base ? data.baseOwnFixes : data.ownFixes)?.[metric.id] ?? [],
    }));
}

export class Profile {
    /** @param {Data} data */
    constructor(data) {
        const { tree, owns } = decodeTrie(data);
        this.data = data;
        this.frames = decodeFrames(data);
        this.tree = tree;
        this.columns = columnsOfRun(data, owns, false);
        this.baseColumns = data.diff && columnsOfRun(data, owns, true);
        this.runtime = Uint8Array.from(this.frames, (frame) => Number(frame.runtime));
        this.root = new CalleeBranch(tree, tree.frame[0], [0], null);
    }

    /**
     * The one place that decides which columns are shown, and whether they are compared with others.
     * @param {Choice} choice
     */
    sums({ hide }) {
        return this.#sumsOf(this.columns, this.baseColumns, hide ? this.runtime : null);
    }

    #sumsOf = remember(
        /** @type {(shown: Column[], bases: Column[] | null, hidden: Uint8Array | null) => Sums} */
        (shown, bases, hidden) => {
            const { tree } = this;
            const frameCount = this.frames.length;
            /** @type {ColumnPair[]} */
            const pairs = shown.map((column, i) => ({ shown: column, base: bases && bases[i] }));
            const subjects = pairs.map((pair) => sumByNode(tree, pair, hidden));
            const owns = [...shown, ...(bases ?? [])].map(({ own }) => own);
            return {
                columns: pairs,
                subjects,
                functions: remember(() =>
                    subjects.map((subject, i) => sumByFunction(tree, subject, pairs[i], { frameCount, hidden })),
                ),
                reversed: remember(() => reversedRoot(tree, owns, frameCount)),
            };
        },
    );

    weights = remember(weightsOf);

    /** A function's merged callees and callers. A recursive stack counts at its outermost call. */
    around = remember((/** @type {number} */ frame) => {
        const centre = centreOn(this.tree, frame, this.frames.length);
        const callees = new CalleeBranch(this.tree, frame, centre.outermost, null);
        return { centre, callees, callers: callersOf(callees, this.frames.length) };
    });

    found = remember((/** @type {string} */ search) => {
        const result = findFrames(this.frames, search);
        // `all` is in every stack, and a search for "al" is not meant to find it.
        result.found[this.root.frame] = 0;
        return result;
    });

    /** The highlighted frames, or null when nothing is asked for. A `legend` of -1 is any entry. */
    marked = remember((/** @type {string} */ search, /** @type {number} */ legend) => {
        if (!search && legend < 0) return null;
        const { found } = this.found(search);
        return legend < 0 ? found : found.map((is, frame) => is & Number(this.frames[frame].legend === legend));
    });

    matches = remember(findMatches);

    /** The chart's calls, and a branch for each that has been asked for. */
    chart = remember((/** @type {PackedChart} */ packed) => {
        const chart = decodeChart(packed, this.root.frame);
        const { tree } = chart;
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
        const shown = { metric: subjectOf(this.columns, packed.metric).metric, own: chart.own, fixes: [] };
        const subject = remember((/** @type {boolean} */ hide) =>
            sumByNode(tree, { shown, base: null }, hide ? this.runtime : null),
        );
        return { chart, branchOf, outermost, subject };
    });
}
