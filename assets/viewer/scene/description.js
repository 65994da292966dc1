// The figures given for a box, a function or a search.
import { CALLS_ID, TOO_SMALL_NAME } from "../data/contract.js";
import { groupDigits, formatAmount, formatDuration, formatGrowth, formatShare } from "./format.js";
import { subjectOf } from "../data/subject.js";

/** @import { Branch } from "../data/branches.js" */
/** @import { Metric } from "../data/contract.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { State } from "./state.js" */
/** @import { Scene, Zoomed } from "./scene.js" */
/** @import { Costs } from "../data/tree.js" */

/** @typedef {{own: number, total: number | null}} Amounts */
/** @typedef {{metric: Metric, shown: Amounts, base: Amounts | null}} Figures */

/**
 * @typedef {object} Description
 * @property {number} frame
 * @property {Figures[]} figures For every metric.
 * @property {Figures} drawn For the metric on show.
 * @property {[value: string, meaning: string][]} facts The first is its share of the whole.
 * @property {string} brief
 */

/**
 * Beside another metric, calls are one figure: a sum over callees would pass for the function's own.
 * @param {Subject[]} subjects
 * @param {Subject} drawn
 * @param {object} readers
 * @param {(costs: Costs) => {own: number, total: number}} readers.read
 * @param {((calls: Costs) => number) | null} readers.readCalls Null for the whole profile, whose sum misleads nobody.
 */
function figuresOf(subjects, drawn, { read, readCalls }) {
    const figures = subjects.map(({ metric, shown, base }) => {
        const isCalls = readCalls && metric.id === CALLS_ID && metric !== drawn.metric;
        const amounts = (/** @type {Costs} */ costs) =>
            isCalls ? { own: readCalls(costs), total: null } : read(costs);
        return { metric, shown: amounts(shown), base: base && amounts(base) };
    });
    const { total } = read(drawn.shown);
    const brief = costInBrief(
        drawn.metric,
        drawn.base && read(drawn.base).total,
        total,
        formatShare(total, drawn.whole),
    );
    return { figures, drawn: figures[subjects.indexOf(drawn)], brief };
}

/**
 * @param {Scene} scene
 * @param {Branch} branch
 * @param {number} rootFrame
 * @returns {Description}
 */
export function describeBranch({ subjects, subject, zoomed, axis, callsOf }, branch, rootFrame) {
    const total = branch.total(subject.shown);
    /** @type {Description["facts"]} */
    const facts = [[formatShare(total, subject.whole), "of all"]];
    if (zoomed) facts.push([formatShare(zoomed.costOf(branch), zoomed.cost), "of zoom"]);
    if (branch.parent) facts.push([formatShare(total, branch.parent.total(subject.shown)), "of parent"]);
    if (axis?.timed) {
        const [from, to] = axis.rangeOf(branch);
        facts.push([formatDuration(to - from), `long, starting at ${formatDuration(axis.origin + from)}`]);
    }
    const read = (/** @type {Costs} */ costs) => ({ own: branch.own(costs), total: branch.total(costs) });
    const isWhole = branch.frame === rootFrame;
    const readCalls = isWhole ? null : (/** @type {Costs} */ calls) => callsOf(branch, calls);
    return { frame: branch.frame, facts, ...figuresOf(subjects, subject, { read, readCalls }) };
}

/**
 * @param {Subject[]} functions Costs by frame.
 * @param {string} metric
 * @param {number} frame
 * @returns {Description}
 */
export function describeFunction(functions, metric, frame) {
    const subject = subjectOf(functions, metric);
    const read = (/** @type {Costs} */ { own, total }) => ({ own: own[frame], total: total[frame] });
    const { own, total } = read(subject.shown);
    return {
        frame,
        facts: [
            [formatShare(total, subject.whole), "of all"],
            [formatShare(own, subject.whole), "in the function itself"],
        ],
        ...figuresOf(functions, subject, { read, readCalls: (calls) => calls.own[frame] }),
    };
}

/**
 * "1.20 s · 34.50%", or in a diff "1.20 s → 600 ms · −50.00%".
 * @param {Metric} metric
 * @param {number | null} base
 * @param {number} shown
 * @param {string} share
 */
function costInBrief(metric, base, shown, share) {
    const amount = formatAmount(metric, shown);
    if (base === null) return `${amount} · ${share}`;
    return `${formatAmount(metric, base)} → ${amount} · ${formatGrowth(base, shown)}`;
}

/**
 * What the marked frames cost, or null when they cost nothing.
 * @param {Scene} scene
 * @param {Zoomed | null} zoomed
 * @param {Uint8Array} marked
 */
export function matchSummary({ subject: { metric, base, shown, whole }, matchedCost }, zoomed, marked) {
    const [earlier, cost] = [base && matchedCost(marked, base), matchedCost(marked, shown)];
    if (!earlier && !cost) return null;
    const ofZoom = zoomed ? ` · ${formatShare(zoomed.matchedCost(marked), zoomed.cost)} of zoom` : "";
    return `Matched ${costInBrief(metric, earlier, cost, `${formatShare(cost, whole)} of all`)}${ofZoom}`;
}

/**
 * Why a search shows no cost.
 * @param {Profile} profile
 * @param {State} state
 * @param {Metric} metric
 */
export function whyUnmatched(profile, { search, legend, hide }, metric) {
    const { found, refusal } = profile.found(search);
    const countOf = (/** @type {Uint8Array} */ frames) => frames.reduce((count, is) => count + is, 0);
    const matches = (/** @type {number} */ count) => `${groupDigits(count)} ${count === 1 ? "match" : "matches"}`;
    const marked = countOf(profile.marked(search, legend) ?? found);
    if (marked > 0)
        return `${matches(marked)}, with no cost in ${metric.title}${hide ? " while the runtime is hidden" : ""}`;
    if (legend >= 0 && found.includes(1))
        return `${matches(countOf(found))}, but none in ${profile.data.legend[legend].name}`;
    return refusal || "No matches";
}

/**
 * What a reader must know to trust a frame's figures, or "".
 * @param {Profile} profile
 * @param {State} state
 * @param {number} frame
 */
export function caveatOn(profile, state, frame) {
    const { columns, subjects } = profile.sums(state);
    const subject = subjectOf(subjects, state.metric);
    const { shown, base } = columns[subjects.indexOf(subject)];
    const isFixed = [shown, base].some((column) => column?.fixes.some(([fixed, count]) => fixed === frame && count));
    if (profile.frames[frame].name !== TOO_SMALL_NAME)
        return isFixed
            ? "Its boxes follow the report's rounded tree, and its row in Functions the report's closer summary."
            : "";
    if (subject.metric.exact) return "Stacks that are too light to keep; --max-nodes raises the limit.";
    const inTable = isFixed ? " Its size differs in Functions, which also uses the report's summary." : "";
    return `Cost in rows that the report rounds to 0.0%; +RTS -P names it.${inTable}`;
}

/**
 * Why the zoom is not where the reader left it, or "".
 * @param {Profile} profile
 * @param {Scene} scene
 */
export function zoomRemark({ frames }, { lostZoom = -1, zoomed, home, subject }) {
    if (!frames[lostZoom]) return "";
    const instead = zoomed ? frames[home.frame].name : "the whole profile";
    return `${frames[lostZoom].name} has no cost here in ${subject.metric.title}, so this is ${instead}.`;
}
