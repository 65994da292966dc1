// The figures given for a box, a function or a search.
import { CALLS_ID } from "../data/contract.js";
import { groupDigits, formatAmount, formatDuration, formatGrowth, formatMoments, formatShare } from "./format.js";
import { peersOf, subjectOf } from "../data/subject.js";

/** @import { Branch } from "../data/branches.js" */
/** @import { Call } from "../data/chart.js" */
/** @import { Metric } from "../data/contract.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { State } from "./state.js" */
/** @import { Scene, Zoomed } from "./scene.js" */
/** @import { Costs } from "../data/tree.js" */

/** @typedef {{own: number, total: number | null}} Amounts */
/** @typedef {{notation: Subject["notation"], shown: Amounts, base: Amounts | null}} Figures */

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
    const peers = peersOf(subjects, drawn);
    const figures = peers.map(({ metric, notation, shown, base }) => {
        const isCalls = readCalls && metric.id === CALLS_ID && metric !== drawn.metric;
        const amounts = (/** @type {Costs} */ costs) =>
            isCalls ? { own: readCalls(costs), total: null } : read(costs);
        return { notation, shown: amounts(shown), base: base && amounts(base) };
    });
    const { total } = read(drawn.shown);
    const brief = costInBrief(drawn, drawn.base && read(drawn.base).total, total, formatShare(total, drawn.whole));
    return { figures, drawn: figures[peers.indexOf(drawn)], brief };
}

/**
 * @param {Scene} scene
 * @param {Branch | Call} branch
 * @param {number} rootFrame
 * @returns {Description}
 */
export function describeBranch({ subjects, subject, zoomed, callsOf }, branch, rootFrame) {
    const total = branch.total(subject.shown);
    /** @type {Description["facts"]} */
    const facts = [[formatShare(total, subject.whole), "of all"]];
    if (zoomed) facts.push([formatShare(zoomed.costOf(branch), zoomed.cost), "of zoom"]);
    const { parent } = branch;
    if (parent) facts.push([formatShare(total, parent.total(subject.shown)), "of parent"]);
    if ("chart" in branch && branch.chart.timed) {
        const { range, laneName } = branch;
        const [start, end] = formatMoments(range, range[1] - range[0]);
        facts.push([formatDuration(range[1] - range[0]), `from ${start} to ${end}${laneName && ` on ${laneName}`}`]);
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
 * @param {Subject} subject
 * @param {number | null} base
 * @param {number} shown
 * @param {string} share
 */
function costInBrief({ notation }, base, shown, share) {
    const amount = formatAmount(notation.shown, shown);
    if (base === null) return `${amount} · ${share}`;
    return `${formatAmount(notation.base, base)} → ${amount} · ${formatGrowth(base, shown)}`;
}

/**
 * What the marked frames cost, or null when they cost nothing.
 * @param {Scene} scene
 * @param {Zoomed | null} zoomed
 * @param {Uint8Array} marked
 */
export function matchSummary({ subject, matchedCost }, zoomed, marked) {
    const { base, shown, whole } = subject;
    const [earlier, cost] = [base && matchedCost(marked, base), matchedCost(marked, shown)];
    if (!earlier && !cost) return null;
    const ofZoom = zoomed ? ` · ${formatShare(zoomed.matchedCost(marked), zoomed.cost)} of zoom` : "";
    return `Matched ${costInBrief(subject, earlier, cost, `${formatShare(cost, whole)} of all`)}${ofZoom}`;
}

/**
 * Why a search shows no cost.
 * @param {Profile} profile
 * @param {State} state
 * @param {Metric} metric
 */
export function whyUnmatched(profile, state, metric) {
    const { search, legend, band, hide, mine, range, at } = state;
    const { found, refusal } = profile.found(search);
    const countOf = (/** @type {Uint8Array} */ frames) => frames.reduce((count, is) => count + is, 0);
    const matches = (/** @type {number} */ count) => `${groupDigits(count)} ${count === 1 ? "match" : "matches"}`;
    const marked = countOf(profile.marked(state) ?? found);
    const where = `${range.length > 0 || at >= 0 ? "here " : ""}in ${metric.title}`;
    const hidden = mine ? " while libraries are hidden" : hide ? " while the runtime is hidden" : "";
    if (marked > 0) return `${matches(marked)}, with no cost ${where}${hidden}`;
    const pressed = profile.data.legend[legend] ?? profile.frames[band];
    if (pressed && found.includes(1)) return `${matches(countOf(found))}, but none in ${pressed.name}`;
    return refusal || "No matches";
}

/**
 * What a reader must know to trust a frame's figures, or "".
 * @param {Profile} profile
 * @param {State} state
 * @param {number} frame
 */
export function caveatOn(profile, state, frame) {
    const { columns, notation } = profile.subject(state);
    const { shown, base } = columns;
    const isFixed = [shown, base].some((column) => column?.fixes.some(([fixed, count]) => fixed === frame && count));
    if (!profile.frames[frame].tooSmall)
        return isFixed
            ? "Its boxes follow the report's rounded tree, and its row in Functions the report's closer summary."
            : "";
    if (notation.change.exact) return "Stacks that are too light to keep; --max-nodes raises the limit.";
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
