// The decoded profile, with everything derived from it computed on first use.
import { CalleeBranch, callersOf, reversedRoot } from "./branches.js";
import { chartOfColumn, chartOfTracks } from "./chart.js";
import { CALLS_ID } from "./contract.js";
import { curvesOf } from "./curves.js";
import { decodeFrames, decodeTrie } from "./decode.js";
import { withoutLibraries } from "./libraries.js";
import { Sources } from "./lines.js";
import { centreOn } from "./neighbours.js";
import { Recording } from "./recording.js";
import { remember } from "./remember.js";
import { findFrames } from "./search.js";
import { subjectOf, sumByFunction, sumByNode, weightsOf } from "./subject.js";
import { findMatches } from "./tree.js";

/** @import { Data, Metric } from "./contract.js" */
/** @import { Choice } from "./recording.js" */
/** @import { Column, Subject } from "./subject.js" */
/** @import { Tree } from "./tree.js" */

/**
 * All that follows from one choice. Whatever is worked out from costs is remembered by the identity
 * of this or of its parts, and so need not know what a choice consists of.
 * @typedef {object} Sums
 * @property {Subject[]} subjects By metric, with costs by node.
 * @property {() => Subject[]} functions The same by frame.
 * @property {() => import("./branches.js").CallerBranch} reversed
 */

export class Profile {
    #whole;

    /** @param {Data} data */
    constructor(data) {
        const { tree, owns } = decodeTrie(data);
        this.data = data;
        this.frames = decodeFrames(data);
        this.tree = tree;
        this.recordings = data.metrics.map((metric) => new Recording(data, metric, owns));
        this.#whole = { tree, owns, recordings: this.recordings };
        this.runtime = Uint8Array.from(this.frames, (frame) => Number(frame.runtime));
        this.root = new CalleeBranch(tree, tree.frame[0], [0], null);
    }

    /**
     * Puts the stacks with or without libraries in `tree`, `recordings` and `root`, which all else reads.
     * @param {{mine: boolean, metric: string}} choice
     */
    chooseStacks({ mine, metric }) {
        const { tree, recordings } = mine ? this.#withoutLibraries(metric === CALLS_ID) : this.#whole;
        if (tree === this.tree) return;
        this.tree = tree;
        this.recordings = recordings;
        this.root = new CalleeBranch(tree, tree.frame[0], [0], null);
    }

    #withoutLibraries = remember((/** @type {boolean} */ showsCalls) =>
        withoutLibraries(this.data, this.#whole, showsCalls),
    );

    sources = remember(() => new Sources(this.data.source));

    /** @param {string} metric */
    recording(metric) {
        return subjectOf(this.recordings, metric);
    }

    /**
     * The one place that decides which columns are shown, and whether they are compared with others.
     * @param {Choice & {hide: boolean}} choice
     */
    sums({ hide, range, at, from }) {
        return this.#sumsOf(this.tree, hide ? this.runtime : null, at, from, range[0], range[1]);
    }

    /** @param {Choice & {hide: boolean, metric: string}} choice */
    subject(choice) {
        return subjectOf(this.sums(choice).subjects, choice.metric);
    }

    #sumsOf = remember(
        /** @type {(tree: Tree, hidden: Uint8Array | null, at: number, from: number, ...range: number[]) => Sums} */
        (tree, hidden, at, from, start = 0, end = 0) => {
            const frameCount = this.frames.length;
            const choice = { range: end > start ? [start, end] : [], at, from };
            const pairs = this.recordings.map((recording) => recording.columns(choice));
            const subjects = pairs.map((pair) => sumByNode(tree, pair, hidden));
            const owns = pairs.flatMap(({ shown, base }) => (base ? [shown.own, base.own] : [shown.own]));
            return {
                subjects,
                functions: remember(() =>
                    subjects.map((subject) => sumByFunction(tree, subject, { frameCount, hidden })),
                ),
                reversed: remember(() => reversedRoot(tree, owns, frameCount)),
            };
        },
    );

    /**
     * The frames in the colours that they have under a metric.
     * @param {string} metric
     */
    framesIn(metric) {
        return this.#framesIn(this.recording(metric).metric);
    }

    #framesIn = remember((/** @type {Metric} */ { overview }) => {
        if (!overview?.colorsFrames) return this.frames;
        const colors = new Map(overview.bands.map(({ frame, color }) => [frame, color]));
        return this.frames.map((frame, index) => ({ ...frame, color: colors.get(index) ?? overview.bands[0].color }));
    });

    weights = remember(weightsOf);

    /**
     * Null unless the metric has censuses or runs.
     * @param {string} metric
     */
    curves(metric) {
        return this.#curves(this.recording(metric));
    }

    #curves = remember((/** @type {Recording} */ recording) => {
        const hasPoints = recording.kind && recording.kind !== "flow" && recording.points().positions.length > 1;
        return hasPoints ? curvesOf(recording, this.tree, this.frames.length) : null;
    });

    /**
     * A function's merged callees and callers. A recursive stack counts at its outermost call.
     * @param {number} frame
     */
    around(frame) {
        return this.#around(this.tree, frame);
    }

    #around = remember((/** @type {Tree} */ tree, /** @type {number} */ frame) => {
        const centre = centreOn(tree, frame, this.frames.length);
        const callees = new CalleeBranch(tree, frame, centre.outermost, null);
        return { centre, callees, callers: callersOf(callees, this.frames.length) };
    });

    found = remember((/** @type {string} */ search) => {
        const result = findFrames(this.frames, search);
        // `all` is in every stack, and a search for "al" is not meant to find it.
        result.found[this.root.frame] = 0;
        return result;
    });

    /**
     * The highlighted frames, or null when nothing is asked for.
     * @param {{search: string, legend: number, band: number}} highlight A legend entry or a band's frame of -1 is any.
     */
    marked({ search, legend, band }) {
        return search || legend >= 0 || band >= 0 ? this.#marked(search, legend, band) : null;
    }

    #marked = remember((/** @type {string} */ search, /** @type {number} */ legend, /** @type {number} */ band) =>
        this.found(search).found.map((is, frame) =>
            (legend < 0 || this.frames[frame].legend === legend) && (band < 0 || frame === band) ? is : 0,
        ),
    );

    matches = remember(findMatches);

    /**
     * From the metric's tracks if they give an order, and otherwise from the shown column.
     * @param {Choice & {hide: boolean, metric: string}} choice
     */
    chart(choice) {
        const recording = this.recording(choice.metric);
        return this.#chartOf(recording.hasOrder() ? recording : this.subject(choice).columns.shown, choice.hide);
    }

    #chartOf = remember((/** @type {Recording | Column} */ source, /** @type {boolean} */ hide) => {
        const options = { tree: this.tree, frames: this.frames, fromLeaves: this.data.start.reversedChart, hide };
        return source instanceof Recording
            ? chartOfTracks(source.tracks(), options)
            : chartOfColumn(source.own, options);
    });
}
