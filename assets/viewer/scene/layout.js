// Turns branches into rows of boxes. Row 0 is nearest the root; x counts from the left margin.
import { ancestry } from "../data/branches.js";

/** @import { Branch } from "../data/branches.js" */
/** @import { Call } from "../data/chart.js" */
/** @import { Geometry } from "../data/contract.js" */
/** @import { Costs } from "../data/tree.js" */

/**
 * @typedef {object} Box
 * @property {Branch | Call} branch
 * @property {number} row
 * @property {number} x
 * @property {number} width
 * @property {boolean} ancestor Whether it reaches beyond the zoom, and so is not drawn to scale.
 */

/** @typedef {Pick<Box, "row" | "x" | "width">} Strip A stretch of a row. */

/**
 * @typedef {object} Layout
 * @property {Box[][]} rows Each from left to right.
 * @property {(rowCount: number) => void} deepen Lays out at least this many rows, if there are that many.
 * @property {number} homeRow The row to keep in view: the zoomed frame's, or the root of a chart's busiest lane.
 * @property {{name: string, first: number, end: number}[]} [lanes] With their rows, of which the top one is the name's.
 * @property {Strip[]} [crowds] Of calls too thin to draw.
 * @property {(marked: Uint8Array) => Strip[]} [matches]
 */

// Rows that nobody has scrolled to yet are laid out only while that is cheap. Reversing a deep
// recursion in full would take its depth squared.
const SPARE_WORK = 200_000;

/**
 * @param {Geometry} geometry
 * @param {number} width
 */
export function narrowestBox({ minWidth, minPercent }, width) {
    return minPercent > 0 ? (width * minPercent) / 100 : minWidth;
}

/**
 * `all` earns a row only when it says something that the next row would not.
 * @param {Branch} root
 * @param {Costs} weights
 */
export function rootIsShown(root, weights) {
    return !root.childTotals(weights).includes(root.total(weights));
}

/** @typedef {{branch: Branch, start: number, weight: number}} Stretch A branch's place in a row, in weights. */

/**
 * @param {Stretch[]} stretches
 * @param {number} start
 */
function packHeaviestFirst(stretches, start) {
    for (const stretch of stretches.sort((a, b) => b.weight - a.weight)) {
        stretch.start = start;
        start += stretch.weight;
    }
    return stretches;
}

/**
 * @param {Branch} zoom The branch that fills the width.
 * @param {object} options
 * @param {Costs} options.weights
 * @param {number} options.span The weight that the full width stands for.
 * @param {number} options.width
 * @param {number} options.narrowest
 * @param {boolean} options.showRoot
 * @param {boolean} options.heaviestFirst
 * @returns {Layout}
 */
export function layOutTree(zoom, { weights, span, width, narrowest, showRoot, heaviestFirst }) {
    const pixels = (/** @type {number} */ weight) => (weight / span) * width;
    /** @type {Box[][]} */
    const rows = ancestry(zoom)
        .slice(showRoot ? 0 : 1, -1)
        .map((branch, row) => [{ branch, row, x: 0, width, ancestor: true }]);
    const homeRow = rows.length;
    let level = zoom.total(weights) > 0 ? [{ branch: zoom, start: 0, weight: zoom.total(weights) }] : [];
    let work = 0;

    /** @param {Stretch} parent */
    function wideChildren(parent) {
        const totals = parent.branch.childTotals(weights);
        const wide = [];
        for (let index = 0, start = parent.start; index < totals.length; start += totals[index++]) {
            const weight = totals[index];
            if (weight > 0 && pixels(weight) >= narrowest)
                wide.push({ branch: parent.branch.child(index), start, weight });
        }
        return heaviestFirst ? packHeaviestFirst(wide, parent.start) : wide;
    }

    function layOutLevel() {
        const row = rows.length;
        if (showRoot || level[0].branch.parent) {
            rows.push(
                level.map(({ branch, start, weight }) => ({
                    branch,
                    row,
                    x: pixels(start),
                    width: pixels(weight),
                    ancestor: false,
                })),
            );
        }
        for (const { branch } of level) work += branch.size;
        level = level.flatMap(wideChildren);
    }

    /** @param {number} rowCount */
    function deepen(rowCount) {
        while (level.length > 0 && (rows.length < rowCount || work < SPARE_WORK)) layOutLevel();
    }

    deepen(homeRow + 1);
    return { rows, deepen, homeRow };
}

/**
 * @param {Layout} layout
 * @param {number} row
 * @param {number} x
 */
export function boxAt({ rows }, row, x) {
    return rows[row]?.find((box) => box.x <= x && x < box.x + box.width) ?? null;
}

/**
 * @param {Layout} layout
 * @param {Branch | Call} branch
 */
export function boxOf({ rows }, branch) {
    for (const row of rows) {
        const box = row.find((candidate) =>
            "equals" in branch ? branch.equals(candidate.branch) : candidate.branch === branch,
        );
        if (box) return box;
    }
    return null;
}

/**
 * The next box along a row.
 * @param {Layout} layout
 * @param {Box} box
 * @param {number} step 1 or -1.
 */
export function boxBeside({ rows }, box, step) {
    return rows[box.row][rows[box.row].indexOf(box) + step] ?? box;
}

/**
 * The box in the nearest row that overlaps this one most: the parent, the widest child, or a call
 * in the next lane.
 * @param {Layout} layout
 * @param {Box} box
 * @param {number} step 1 or -1.
 */
export function boxAcross({ rows }, box, step) {
    // Edges that only touch overlap by a rounding error.
    let [best, most] = [box, 1e-6];
    for (let row = box.row + step; best === box && rows[row]; row += step) {
        for (const other of rows[row]) {
            const overlap = Math.min(box.x + box.width, other.x + other.width) - Math.max(box.x, other.x);
            if (overlap > most) [best, most] = [other, overlap];
        }
    }
    return best;
}
