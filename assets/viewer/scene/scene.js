// A scene is what one graph shows for one state: its boxes, its costs, and what a click means.
// Flame graphs and flame charts differ here, and are drawn and navigated alike.
import { ancestry, followPath, pathOf } from "../data/branches.js";
import { clampRange, costInRange, layOutChart } from "./chart.js";
import { layOutTree, narrowestBox, rootIsShown } from "./layout.js";
import { subjectOf } from "../data/subject.js";
import { callsAlong } from "../data/neighbours.js";
import { heaviestMatches } from "../data/search.js";
import { outermostNodes } from "../data/tree.js";

/** @import { Branch, CalleeBranch } from "../data/branches.js" */
/** @import { Range } from "./chart.js" */
/** @import { PackedChart } from "../data/contract.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { State } from "./state.js" */
/** @import { Costs } from "../data/tree.js" */

/**
 * @typedef {object} Scene
 * @property {Subject[]} subjects
 * @property {Subject} subject The one drawn.
 * @property {boolean} upward Whether stacks grow toward the top.
 * @property {Branch} home The branch to describe when no other is pointed at.
 * @property {(width: number) => Layout} layOut
 * @property {(branch: Branch) => number[]} zoomTo
 * @property {(branch: Branch) => number[]} zoomToShow The least change of zoom that makes it readable.
 * @property {Zoomed | null} zoomed
 * @property {(marked: Uint8Array, costs: Costs) => number} matchedCost
 * @property {(marked: Uint8Array) => MatchList} listMatches
 * @property {(branch: Branch, calls: Costs) => number} callsOf
 * @property {number} [lostZoom] The frame that was zoomed to, if it has no cost here.
 * @property {Axis} [axis] Only in a chart.
 */

/**
 * @typedef {object} Zoomed
 * @property {number} cost
 * @property {(branch: Branch) => number} costOf The part of a branch's cost that is inside the zoom.
 * @property {(marked: Uint8Array) => number} matchedCost
 */

/** @typedef {{count: number, more: boolean, at: (index: number) => Branch}} MatchList */

/**
 * @typedef {object} Axis
 * @property {boolean} timed
 * @property {number} origin
 * @property {number} span
 * @property {Range} range The part in view.
 * @property {(branch: Branch) => Range} rangeOf
 */

const READABLE_SHARE = 0.04;
const MATCH_LIMIT = 500;

/**
 * @param {Profile} profile
 * @param {State} state
 * @param {Branch} root
 * @param {{weights: Costs, upward: boolean, span: number, showRoot: boolean}} shape `span` fills the unzoomed width.
 * @returns {Scene}
 */
function branchScene(profile, state, root, { weights, upward, span, showRoot }) {
    const { subjects } = profile.sums(state);
    const subject = subjectOf(subjects, state.metric);
    const { shown } = subject;
    const zoom = followPath(root, state.zoom, weights);
    const matched = (/** @type {Branch} */ branch, /** @type {Uint8Array} */ marked, costs = shown) =>
        branch.matched(costs, profile.matches(profile.tree, costs, marked));
    return {
        subjects,
        subject,
        upward,
        home: zoom,
        lostZoom: zoom.depth < state.zoom.length ? state.zoom.at(-1) : undefined,
        // Reversed, a box stands for the own cost of the function that its stacks start from.
        callsOf: (branch, calls) =>
            state.view === "reverse" && branch.parent ? branch.total(calls) : branch.own(calls),
        layOut: (width) =>
            layOutTree(zoom, {
                weights,
                span: zoom === root ? span : zoom.total(weights),
                width,
                narrowest: narrowestBox(profile.data.geometry, width),
                showRoot,
                heaviestFirst: state.heaviest,
            }),
        zoomTo: (branch) => (branch.total(weights) === span && branch.depth <= 1 ? [] : pathOf(branch)),
        zoomToShow(branch) {
            const chain = ancestry(branch);
            const shows = (/** @type {Branch} */ link) => branch.total(weights) >= READABLE_SHARE * link.total(weights);
            return pathOf(chain.includes(zoom) && shows(zoom) ? zoom : (chain.find(shows) ?? branch));
        },
        zoomed:
            zoom === root
                ? null
                : {
                      cost: zoom.total(shown),
                      costOf: (branch) => Math.min(branch.total(shown), zoom.total(shown)),
                      matchedCost: (marked) => matched(zoom, marked),
                  },
        matchedCost: (marked, costs) => matched(root, marked, costs),
        listMatches(marked) {
            const matches = profile.matches(profile.tree, weights, marked);
            const found = heaviestMatches(root, { costs: weights, matches, marked }, MATCH_LIMIT + 1);
            return {
                count: Math.min(found.length, MATCH_LIMIT),
                more: found.length > MATCH_LIMIT,
                at: (i) => found[i],
            };
        },
    };
}

/**
 * @param {Profile} profile
 * @param {State} state
 * @param {PackedChart} packed
 * @returns {Scene}
 */
function chartScene(profile, state, packed) {
    const { chart, branchOf, outermost, subject: subjectHiding } = profile.chart(packed);
    const subject = subjectHiding(state.hide);
    const { total } = subject.shown;
    const span = Math.max(packed.span, packed.timed ? 1 : subject.metric.whole);
    const range = clampRange(state.zoom.length === 2 ? [state.zoom[0], state.zoom[1]] : [0, span], span);
    const length = range[1] - range[0];
    const nodeOf = (/** @type {Branch} */ branch) => /** @type {CalleeBranch} */ (branch).nodes[0];
    /** @type {(branch: Branch) => Range} */
    const rangeOf = (branch) => [
        chart.start[nodeOf(branch)],
        chart.start[nodeOf(branch)] + chart.duration[nodeOf(branch)],
    ];
    const inZoom = (/** @type {number[]} */ nodes) => costInRange(chart, total, nodes, range);
    const matching = (/** @type {Uint8Array} */ marked) =>
        outermostNodes(chart.tree, marked).filter((node) => total[node] > 0);
    const upward = !state.icicle;
    return {
        subjects: [subject],
        subject,
        upward,
        home: branchOf(0),
        callsOf: (branch, calls) => branch.own(calls),
        axis: { timed: packed.timed, origin: packed.origin, span, range, rangeOf },
        layOut: (width) =>
            layOutChart(chart, {
                span,
                range,
                width,
                narrowest: narrowestBox(profile.data.geometry, width),
                showRoot: !packed.timed && chart.duration[1] !== packed.span,
                upward,
                isHidden: (node) => state.hide && (profile.runtime[chart.tree.frame[node]] === 1 || total[node] === 0),
                branchOf,
            }),
        zoomTo: (branch) => zoomOfRange(rangeOf(branch), span),
        zoomToShow(branch) {
            const [from, to] = rangeOf(branch);
            const wanted = Math.min(length, (to - from) / READABLE_SHARE);
            if (wanted === length && from >= range[0] && to <= range[1]) return state.zoom;
            const half = Math.max(wanted, to - from) / 2;
            return zoomOfRange([(from + to) / 2 - half, (from + to) / 2 + half], span);
        },
        zoomed:
            length === span
                ? null
                : {
                      cost: inZoom(outermost),
                      costOf: (branch) => inZoom(branch.parent ? [nodeOf(branch)] : outermost),
                      matchedCost: (marked) => inZoom(matching(marked)),
                  },
        matchedCost: (marked) => matching(marked).reduce((sum, node) => sum + total[node], 0),
        listMatches(marked) {
            const nodes = matching(marked);
            return { count: nodes.length, more: false, at: (i) => branchOf(nodes[i]) };
        },
    };
}

/**
 * @param {Range} range
 * @param {number} span
 * @returns {number[]} The state's zoom.
 */
export function zoomOfRange(range, span) {
    const [from, to] = clampRange(range, span);
    return to - from === span ? [] : [from, to];
}

/**
 * The scene of the main graph.
 * @param {Profile} profile
 * @param {State} state
 */
export function mainScene(profile, state) {
    if (state.view === "chart" && profile.data.chart) return chartScene(profile, state, profile.data.chart);
    const { subjects, reversed } = profile.sums(state);
    const subject = subjectOf(subjects, state.metric);
    const root = state.view === "reverse" ? reversed() : profile.root;
    const weights = profile.weights(profile.tree, subject, state.view === "reverse" ? "own" : "total");
    const span = Math.max(subject.metric.whole, weights.total[0]);
    return branchScene(profile, state, root, {
        weights,
        upward: !state.icicle,
        span,
        showRoot: rootIsShown(root, weights),
    });
}

/**
 * A function's callers, growing up, and the function with its callees, growing down.
 * @param {Profile} profile
 * @param {State} state
 * @param {number} frame
 * @returns {{callers: Scene, callees: Scene}}
 */
export function scenesAround(profile, state, frame) {
    const { centre, callers, callees } = profile.around(frame);
    const weights = profile.weights(profile.tree, subjectOf(profile.sums(state).subjects, state.metric), "total");
    const span = callees.total(weights);
    const unzoomed = { ...state, zoom: [] };
    return {
        callers: {
            ...branchScene(profile, unzoomed, callers, { weights, upward: true, span, showRoot: false }),
            callsOf: (branch, calls) => callsAlong(centre, calls, pathOf(branch)),
        },
        callees: branchScene(profile, unzoomed, callees, { weights, upward: false, span, showRoot: true }),
    };
}
