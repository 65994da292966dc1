// Which frames a search marks, and the order in which to visit them.
import { Pattern, RefusedPattern } from "./pattern.js";

/** @import { Branch } from "./branches.js" */
/** @import { Frame } from "./decode.js" */
/** @import { Costs, Matches } from "./tree.js" */

/** These are part of `Main.main`, `GHC.Num.*` and `GHC.Num.+`, but nobody means that by them. */
const ANY_NAME = [".", ".*", ".+"];

/**
 * Text that is part of a name means itself, as does an unfinished pattern. Case matters only once
 * the text has a capital.
 * @param {Frame[]} frames
 * @param {string} text
 * @returns {{test: (field: string) => boolean}}
 */
function matcherOf(frames, text) {
    const flags = /\p{Lu}/u.test(text.replace(/\\./g, "")) ? "" : "i";
    const escaped = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const literal = new RegExp(escaped, flags);
    const isInName = (/** @type {Frame} */ { name, qualified }) => literal.test(name) || literal.test(qualified);
    if (escaped === text || (!ANY_NAME.includes(text) && frames.some(isInName))) return literal;
    try {
        return new Pattern(text, flags);
    } catch (error) {
        if (error instanceof SyntaxError) return literal;
        throw error;
    }
}

/**
 * The frames whose name, module or source position matches. A refused pattern finds none.
 * @param {Frame[]} frames
 * @param {string} text
 * @returns {{found: Uint8Array, refusal: string}}
 */
export function findFrames(frames, text) {
    try {
        const matcher = matcherOf(frames, text);
        const matches = (/** @type {string} */ field) => field !== "" && matcher.test(field);
        const isFound = (/** @type {Frame} */ { name, qualified, module, source }) =>
            matches(name) || (qualified !== name && matches(qualified)) || matches(module) || matches(source);
        return { found: Uint8Array.from(frames, (frame) => Number(isFound(frame))), refusal: "" };
    } catch (error) {
        if (error instanceof RefusedPattern) return { found: new Uint8Array(frames.length), refusal: error.message };
        throw error;
    }
}

/**
 * The outermost matching branches, heaviest first, however thin they are.
 * @param {Branch} root
 * @param {{costs: Costs, matches: Matches, marked: Uint8Array}} search
 * @param {number} limit
 */
export function heaviestMatches(root, { costs, matches, marked }, limit) {
    const found = [];
    // In ascending order of matched cost, which bounds the cost of any one match inside.
    const frontier = [{ branch: root, cost: root.matched(costs, matches) }];
    for (let best = frontier.pop(); best?.cost && found.length < limit; best = frontier.pop()) {
        if (marked[best.branch.frame]) {
            found.push(best.branch);
            continue;
        }
        for (const branch of best.branch.children()) {
            const cost = branch.matched(costs, matches);
            if (cost > 0) frontier.splice(firstAtLeast(frontier, cost), 0, { branch, cost });
        }
    }
    return found;
}

/**
 * @param {{cost: number}[]} ascending
 * @param {number} cost
 */
function firstAtLeast(ascending, cost) {
    let [low, high] = [0, ascending.length];
    while (low < high) {
        const middle = (low + high) >> 1;
        if (ascending[middle].cost < cost) low = middle + 1;
        else high = middle;
    }
    return low;
}
