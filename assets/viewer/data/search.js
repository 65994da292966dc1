// Which frames a search marks, and the order in which to visit them.

/** @import { Branch } from "./branches.js" */
/** @import { Frame } from "./decode.js" */
/** @import { Costs, Matches } from "./tree.js" */

/**
 * Case matters only once the text has a capital. An unfinished pattern is taken as plain text.
 * @param {string} text
 */
export function searchPattern(text) {
    const flags = /\p{Lu}/u.test(text.replace(/\\./g, "")) ? "" : "i";
    try {
        return new RegExp(text, flags);
    } catch {
        return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), flags);
    }
}

/**
 * @param {Frame[]} frames
 * @param {string} text
 * @param {number} legend Only frames of this legend entry, or -1 for any.
 * @returns {Uint8Array} By frame.
 */
export function markFrames(frames, text, legend) {
    const pattern = searchPattern(text);
    // Without the last test a name such as `go.(...)` or `f[0]` could not be found by pasting it.
    const found = (/** @type {Frame} */ { name, qualified, module, source }) =>
        [name, qualified, module, source].some((field) => field && pattern.test(field)) || qualified.includes(text);
    return Uint8Array.from(frames, (frame) => Number((legend < 0 || frame.legend === legend) && found(frame)));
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
