// Fits a name to a box. src/layout has the same rules, and a browser test holds the two equal.

/** @import { Geometry } from "../data/contract.js" */

export const LABEL_INSET = 3;
const FEWEST_CELLS = 3;
const FEWEST_STEM_CELLS = 4;
const LAMBDA_TAIL = /(\.\\|\.\(\.\.\.\))+$/;
const GHC_PREFIX = /^(\$f.*?_(?=\$)|(CAF:|\$[wscf]|\$dm)(?=.))/s;
const QUALIFIER = /^(\(\.\.\.\)|[^ .([]+?)(\.|::+)(?=[^0-9:])/;

/** @param {string} character */
function cellsOfCharacter(character) {
    const code = character.codePointAt(0) ?? 0;
    return code < 0x1100 || (code >= 0x1e00 && code <= 0x2dff) || code === 0xfffd ? 1 : 2;
}

/** @param {string} text */
export function cellsOf(text) {
    let cells = 0;
    for (const character of text) cells += cellsOfCharacter(character);
    return cells;
}

/**
 * @param {string} text
 * @param {number} cells
 */
function cutTo(text, cells) {
    let length = 0;
    for (const character of text) {
        cells -= cellsOfCharacter(character);
        if (cells < 0) break;
        length += character.length;
    }
    return text.slice(0, length);
}

/**
 * Drops the source position, then leading qualifiers and GHC's prefixes, and only then cuts the end.
 * @param {string} name
 * @param {number} cells
 */
export function fitLabel(name, cells) {
    if (cells < FEWEST_CELLS) return "";
    if (cellsOf(name) <= cells) return name;
    const position = name.endsWith("]") ? name.indexOf(" [", 1) : -1;
    const bare = position > 0 ? name.slice(0, position) : name;
    let tail = LAMBDA_TAIL.exec(bare)?.[0] ?? "";
    let stem = bare.slice(0, bare.length - tail.length);
    if (cells - tail.length < FEWEST_STEM_CELLS) tail = "";
    const room = cells - tail.length;
    for (let excess = cellsOf(stem) - room; excess > 0;) {
        const qualifier = (GHC_PREFIX.exec(stem) ?? QUALIFIER.exec(stem))?.[0];
        if (!qualifier) return `${cutTo(stem, room - 1)}…${tail}`;
        stem = stem.slice(qualifier.length);
        excess -= cellsOf(qualifier);
    }
    return stem + tail;
}

/**
 * @param {number} boxWidth
 * @param {Geometry} geometry
 */
export function cellsInBox(boxWidth, { fontSize, fontWidth }) {
    return Math.floor((boxWidth - 2 * LABEL_INSET) / (fontSize * fontWidth));
}
