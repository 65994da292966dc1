// A scene is what one graph shows for one state: its boxes, its costs, and what a click means.
// Flame graphs and flame charts differ in their scenes, and are drawn and navigated alike.
import { ancestry, followPath, pathOf } from "../data/branches.js";
import { isLibrary, pathWithLibraries } from "../data/libraries.js";
import { layOutTree, narrowestBox, rootIsShown } from "./layout.js";
import { callsAlong } from "../data/neighbours.js";
import { heaviestMatches } from "../data/search.js";

/** @import { Branch } from "../data/branches.js" */
/** @import { Chart } from "../data/chart.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Ruler } from "./ruler.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { State } from "./state.js" */
/** @import { Costs } from "../data/tree.js" */

/**
 * @template [Part=any] What its boxes stand for.
 * @typedef {object} Scene
 * @property {Subject[]} subjects
 * @property {Subject} subject The one drawn.
 * @property {boolean} upward Whether stacks grow toward the top.
 * @property {Part} home What to describe when nothing is pointed at.
 * @property {(width: number) => Layout} layOut
 * @property {(part: Part) => Partial<State>} zoomTo
 * @property {(part: Part) => Partial<State>} zoomToShow The least change of zoom that makes it readable.
 * @property {Zoomed<Part> | null} zoomed
 * @property {(marked: Uint8Array, costs: Costs) => number} matchedCost
 * @property {(marked: Uint8Array) => MatchList<Part>} listMatches
 * @property {(part: Part, calls: Costs) => number} callsOf
 * @property {number} [lostZoom] The frame that was zoomed to, if it has no cost here.
 * @property {Chart} [chart]
 * @property {Ruler} [ruler] A chart's x axis.
 */

/**
 * @template [Part=any]
 * @typedef {object} Zoomed
 * @property {number} cost
 * @property {(part: Part) => number} costOf How much of its cost is inside the zoom.
 * @property {(marked: Uint8Array) => number} matchedCost
 */

/**
 * @template Part
 * @typedef {{count: number, more: boolean, first: number, at: (index: number) => Part}} MatchList
 */

export const READABLE_SHARE = 0.04;
const MATCH_LIMIT = 500;

/**
 * @param {Profile} profile
 * @param {Branch} branch
 * @param {Uint8Array} marked
 * @param {Costs} costs
 */
export function matchedCostIn(profile, branch, marked, costs) {
    return branch.matched(costs, profile.matches(profile.tree, costs, marked));
}

/**
 * @param {Profile} profile
 * @param {State} state
 * @param {Branch} root
 * @param {{weights: Costs, upward: boolean, span: number, showRoot: boolean}} shape `span` fills the unzoomed width.
 * @returns {Scene<Branch>}
 */
function branchScene(profile, state, root, { weights, upward, span, showRoot }) {
    const { subjects } = profile.sums(state);
    const subject = profile.subject(state);
    const { shown } = subject;
    const zoom = followPath(root, state.zoom, weights);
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
        zoomTo: (branch) => ({ zoom: branch.total(weights) === span && branch.depth <= 1 ? [] : pathOf(branch) }),
        zoomToShow(branch) {
            const chain = ancestry(branch);
            const shows = (/** @type {Branch} */ link) => branch.total(weights) >= READABLE_SHARE * link.total(weights);
            return { zoom: pathOf(chain.includes(zoom) && shows(zoom) ? zoom : (chain.find(shows) ?? branch)) };
        },
        zoomed:
            zoom === root
                ? null
                : {
                      cost: zoom.total(shown),
                      costOf: (branch) => Math.min(branch.total(shown), zoom.total(shown)),
                      matchedCost: (marked) => matchedCostIn(profile, zoom, marked, shown),
                  },
        matchedCost: (marked, costs) => matchedCostIn(profile, root, marked, costs),
        listMatches(marked) {
            const matches = profile.matches(profile.tree, weights, marked);
            const found = heaviestMatches(root, { costs: weights, matches, marked }, MATCH_LIMIT + 1);
            return {
                count: Math.min(found.length, MATCH_LIMIT),
                more: found.length > MATCH_LIMIT,
                first: 0,
                at: (i) => found[i],
            };
        },
    };
}

/**
 * Stacks merged from the root, or in Reverse from the leaves.
 * @param {Profile} profile
 * @param {State} state
 */
export function graphScene(profile, state) {
    const subject = profile.subject(state);
    const root = state.view === "reverse" ? profile.sums(state).reversed() : profile.root;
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
 * The zoom that stays in the same place when libraries are hidden, or shown again.
 * @param {Profile} profile
 * @param {State} state With the new `mine` and the old zoom.
 */
export function zoomAcrossLibraries(profile, state) {
    const { view, mine, zoom } = state;
    if (view === "chart" || zoom.length === 0) return zoom;
    if (mine) return zoom.filter((frame) => !isLibrary(profile.data.frames[frame]));
    // Libraries may now stand between a function and any of its callers.
    if (view === "reverse") return zoom.slice(0, 1);
    profile.chooseStacks(state);
    const { total } = profile.weights(profile.tree, profile.subject(state), "total");
    return pathWithLibraries(profile.data, profile.tree, total, zoom);
}

/**
 * A function's callers, growing up, and the function with its callees, growing down.
 * @param {Profile} profile
 * @param {State} state
 * @param {number} frame
 * @returns {{callers: Scene<Branch>, callees: Scene<Branch>}}
 */
export function scenesAround(profile, state, frame) {
    const { centre, callers, callees } = profile.around(frame);
    const weights = profile.weights(profile.tree, profile.subject(state), "total");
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
