// What the panel lists: the top functions, and a file's lines with their costs.
import { CallerBranch } from "../data/branches.js";
import { centreOn, costByCaller } from "../data/neighbours.js";
import { subjectOf } from "../data/subject.js";
import { rankFunctions, sortingOf, tableFields } from "./ranking.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { SourceFile } from "../data/source.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { Box } from "./layout.js" */
/** @import { Field } from "./ranking.js" */
/** @import { State } from "./state.js" */

/** @typedef {{frame: number, branch?: Box["branch"]}} Pick A function, and perhaps one of its boxes. */

/**
 * @typedef {object} Line
 * @property {number} number
 * @property {string} text
 * @property {number[]} frames Those with cost that start on it, heaviest first.
 * @property {number} own From -1 to 1: its own cost, or the change in it, against the largest of any function.
 * @property {number} total The same for its total, against the whole.
 */

const TOP_FUNCTIONS = 30;

/**
 * Own cost and total cost, or in a comparison their changes.
 * @param {Subject} subject By frame or by line.
 * @returns {Field[]}
 */
function briefFields(subject) {
    return tableFields([subject], subject.metric.id, null)
        .filter(({ kind }) => kind === "cost" || kind === "change")
        .map((field, i) => (subject.base ? { ...field, title: i ? "Total change" : "Own change" } : field));
}

/**
 * @param {Profile} profile
 * @param {State} state
 */
export function topFunctions(profile, state) {
    const subject = subjectOf(profile.sums(state).functions(), state.metric);
    const fields = briefFields(subject);
    const marked = profile.marked(state);
    const sorting = { ...sortingOf(fields, fields[0].id), curves: null };
    const isNews = (/** @type {number} */ frame) => !subject.base || fields.some(({ value }) => value(frame));
    const isListed = (/** @type {number} */ frame) =>
        frame !== profile.root.frame && (marked ? marked[frame] !== 0 : isNews(frame));
    return { fields, frames: rankFunctions([subject], state.metric, sorting, isListed).slice(0, TOP_FUNCTIONS) };
}

/**
 * The nearest caller that counts: of a box where its stack is known, and otherwise the function's heaviest.
 * @param {Profile} profile
 * @param {State} state
 * @param {Pick} pick
 * @param {(frame: number) => boolean} counts
 * @returns {{frame: number, words: string} | null}
 */
export function nearestCaller(profile, state, { frame, branch }, counts) {
    const fromLeaves = branch instanceof CallerBranch || (state.view === "chart" && profile.data.start.reversedChart);
    if (branch && !fromLeaves) {
        let link = branch.parent;
        while (link && !counts(link.frame)) link = link.parent;
        if (link) return { frame: link.frame, words: "called from" };
        if (state.view !== "functions") return null;
    }
    if (!profile.frames.some((_, index) => counts(index))) return null;
    const weights = profile.weights(profile.tree, profile.subject(state), "total");
    const costs = costByCaller(centreOn(profile.tree, frame, profile.frames.length), weights, counts);
    const callers = [...costs.keys()].filter((caller) => costs[caller] > 0).sort((a, b) => costs[b] - costs[a]);
    const heaviest = callers.find(counts);
    if (heaviest === undefined) return null;
    return { frame: heaviest, words: callers.length > 1 ? "called, among others, from" : "called from" };
}

/**
 * The frame whose lines stand for one that has none, and the words that join their names.
 * @param {Profile} profile
 * @param {State} state
 * @param {Pick} pick
 * @returns {{frame: number, words: string} | null}
 */
export function standInFor(profile, state, pick) {
    const { embedded, spans } = profile.sources();
    const hasLine = (/** @type {number} */ frame) =>
        embedded ? Boolean(spans.get(frame)?.first) : profile.frames[frame].source !== "";
    if (hasLine(pick.frame)) return null;
    const caller = nearestCaller(profile, state, pick, hasLine);
    if (caller) return { ...caller, words: `is ${caller.words}` };
    const { own } = subjectOf(profile.sums(state).functions(), state.metric).shown;
    const file = spans.get(pick.frame)?.file;
    const [frame] = [...spans.keys()]
        .filter((other) => spans.get(other)?.file === file && hasLine(other) && own[other] > 0)
        .sort((a, b) => own[b] - own[a]);
    return frame === undefined ? null : { frame, words: "has no line; its file's hottest is" };
}

/**
 * @param {Profile} profile
 * @param {State} state
 * @param {SourceFile} file
 * @returns {{fields: Field[], excerpts: Line[][]}} The fields' values are by line.
 */
export function listingOf(profile, state, file) {
    const sources = profile.sources();
    const functions = subjectOf(profile.sums(state).functions(), state.metric);
    const subject = profile.subject(state);
    const fields = briefFields(sources.sumByLine(profile.tree, subject, file));
    const [{ value: ownOf }] = briefFields(functions);
    const largest = profile.frames.reduce((most, _, frame) => Math.max(most, Math.abs(ownOf(frame))), 0);
    const whole = Math.max(subject.whole, subject.base?.total[0] ?? 0);
    const weight = (/** @type {number} */ frame) => functions.shown.total[frame] || (functions.base?.total[frame] ?? 0);
    const starting = sources.framesByLine(file);
    /** @type {(text: string, number: number) => Line} */
    const lineOf = (text, number) => {
        const frames = (starting.get(number) ?? []).filter(weight).sort((a, b) => weight(b) - weight(a));
        const [own, total] = [largest, whole].map((most, i) =>
            frames.length > 0 && most ? Math.min(Math.max(fields[i].value(number) / most, -1), 1) : 0,
        );
        return { number, text, frames, own, total };
    };
    return {
        fields,
        excerpts: file.excerpts.map(([first, ...texts]) => texts.map((text, i) => lineOf(text, first + i))),
    };
}

/**
 * Why a frame's lines are not shown.
 * @param {Profile} profile
 * @param {number} frame
 */
export function whyUnquoted(profile, frame) {
    const { spans, embedded } = profile.sources();
    const { yours, source } = profile.frames[frame];
    const span = spans.get(frame);
    if (span?.file.state === "changed") return `${span.file.path} has changed since the run, so it has no figures.`;
    if (span?.file.state === "ambiguous")
        return `Another file fits as well as ${span.file.path}; choose one with --source-root.`;
    if (!source || span?.first === 0) return "The profile gives it no line.";
    if (!yours) return "It is not in your source.";
    if (!embedded) return "With --embed-source, its lines are shown here with their costs.";
    return span ? "Only lines with cost are embedded." : "Its file was not found; give --source-root.";
}
