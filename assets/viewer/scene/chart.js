// The scene of a flame chart. A timed chart's zoom is the range, which every other view shares.
import { remember } from "../data/remember.js";
import { NO_MATCH } from "../data/tree.js";
import { layOutChart } from "./chart-layout.js";
import { narrowestBox } from "./layout.js";
import { rulerAlong, timeRuler } from "./ruler.js";
import { READABLE_SHARE, matchedCostIn } from "./scene.js";

/** @import { Call, Chart } from "../data/chart.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Range } from "../data/track.js" */
/** @import { MatchList, Scene, Zoomed } from "./scene.js" */
/** @import { State } from "./state.js" */

/**
 * Every outermost match in order of time, whatever its lane.
 * @param {Chart} chart
 * @param {Int32Array} depths As `Chart.matchDepths` gives them.
 * @param {number} from The visit starts here.
 * @returns {MatchList<Call>}
 */
function matchesInOrder(chart, depths, from) {
    const { start } = chart.samples;
    const firsts = [...depths.keys()].filter((i) => depths[i] < NO_MATCH && chart.shared[i] < depths[i]);
    firsts.sort((a, b) => start[a] - start[b]);
    return {
        count: firsts.length,
        more: false,
        first: Math.max(
            firsts.findIndex((i) => start[i] >= from),
            0,
        ),
        at: (index) => chart.callAround(depths[firsts[index]], firsts[index]),
    };
}

/**
 * @param {Chart} chart
 * @param {Range} range
 * @param {(marked: Uint8Array) => Int32Array} matchDepths
 * @returns {Zoomed<Call>}
 */
function zoomedTo(chart, range, matchDepths) {
    const costs = chart.costsIn(range);
    return {
        cost: chart.callAround(0, 0).total(costs),
        costOf: (call) => call.total(costs),
        matchedCost: (marked) =>
            matchDepths(marked).reduce((sum, depth, i) => (depth < NO_MATCH ? sum + costs.own[i] : sum), 0),
    };
}

/**
 * @param {Profile} profile
 * @param {State} state
 * @returns {Scene<Call>}
 */
export function chartScene(profile, state) {
    const chart = profile.chart(state);
    const { timed } = chart;
    const { geometry } = profile.data;
    const totals = profile.subject(state);
    const ruler = timed
        ? timeRuler(profile.recording(state.metric), state)
        : rulerAlong([0, Math.max(chart.extent[1], totals.metric.whole)], state.zoom, "zoom");
    const [left, right] = ruler.shown;
    const counted = (timed && totals.columns.shown.range) || [0, Infinity];
    const subject = { ...totals, shown: chart.costsIn(/** @type {Range} */ (counted)), base: null };
    const matchDepths = remember((/** @type {Uint8Array} */ marked) => chart.matchDepths(marked));
    const upward = !state.icicle;
    const cutsLanes = chart.lanes.length > 1 && geometry.minWidth + geometry.minPercent > 0;
    return {
        subjects: [subject],
        subject,
        upward,
        chart,
        ruler,
        home: chart.callAround(0, 0),
        callsOf: (call, calls) => call.own(calls),
        layOut(width) {
            const narrowest = narrowestBox(geometry, width);
            return layOutChart(chart, { range: ruler.shown, width, narrowest, cutsLanes, upward, matchDepths });
        },
        zoomTo: (call) => ruler.choose(call.range),
        zoomToShow({ range: [from, to] }) {
            const wanted = Math.min(right - left, (to - from) / READABLE_SHARE);
            if (wanted === right - left && from >= left && to <= right) return {};
            const half = Math.max(wanted, to - from) / 2;
            return ruler.choose([(from + to) / 2 - half, (from + to) / 2 + half]);
        },
        zoomed: timed || state.zoom.length === 0 ? null : zoomedTo(chart, ruler.shown, matchDepths),
        matchedCost: (marked) => matchedCostIn(profile, profile.root, marked, totals.shown),
        listMatches: (marked) => matchesInOrder(chart, matchDepths(marked), left),
    };
}
