// Turns rows of boxes into SVG elements. Boxes with a label or a hatch get elements of their own; the
// rest, of which there can be thousands in a row, share one path per colour.
import { changePosition, isDark } from "../scene/color.js";
import { svg } from "./dom.js";
import { LABEL_INSET, cellsInBox, fitLabel } from "../scene/label.js";

/** @import { Geometry } from "../data/contract.js" */
/** @import { Box, Layout, Strip } from "../scene/layout.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Subject } from "../data/subject.js" */

/**
 * @typedef {object} Brush
 * @property {Profile} profile
 * @property {Subject} subject
 * @property {Profile["frames"]} frames In the subject's colours.
 * @property {Uint8Array | null} marked
 * @property {(row: number) => number} topOf
 * @property {number} fontWidth As `measureFontWidth` gives it.
 */

const WIDE_FROM = 4;
const NARROWEST_LABEL = 3; // characters
const HATCH_SPACING = 6;
/** Up to this much wider than stated, labels stay those of the static picture. */
const FONT_TOLERANCE = 1.02;

/**
 * A character's width as a share of the font's size. WebKit rounds it up to whole pixels, and a
 * reader's font may be wider than the stated one.
 * @param {SVGSVGElement} canvas
 * @param {Geometry} geometry
 */
export function measureFontWidth(canvas, { fontSize, fontWidth }) {
    const sample = "list.filter";
    const text = svg("text", {}, sample);
    const probe = canvas.appendChild(svg("g", { class: "box" }, text));
    const measured = text.getComputedTextLength() / sample.length / fontSize;
    probe.remove();
    return measured > fontWidth * FONT_TOLERANCE ? measured : fontWidth;
}

/** @param {number} length */
export function rounded(length) {
    return Math.round(length * 100) / 100;
}

/**
 * Path data for a box's rectangle.
 * @param {Brush} brush
 * @param {Strip} box
 */
export function outlineOf({ profile, topOf }, { row, x, width }) {
    const { margin, frameHeight } = profile.data.geometry;
    return `M${rounded(margin + x)} ${topOf(row)}h${rounded(width)}v${frameHeight - 1}h${-rounded(width)}z`;
}

/**
 * Diagonal lines clipped to a box. A pattern would need an id, which a page might use twice.
 * @param {Brush} brush
 * @param {Box} box
 */
function hatchOf({ profile, topOf }, { row, x, width }) {
    const { margin, frameHeight } = profile.data.geometry;
    const height = frameHeight - 1;
    let lines = "";
    for (let foot = 2 - height; foot < width; foot += HATCH_SPACING) {
        const from = Math.max(foot, 0);
        const run = rounded(Math.min(foot + height, width) - from);
        lines += `M${rounded(margin + x + from)} ${topOf(row) + height - (from - foot)}l${run} ${-run}`;
    }
    return lines;
}

/**
 * @param {Brush} brush
 * @param {Box} box
 */
function isGone({ subject: { base, shown } }, { branch }) {
    return base !== null && branch.total(shown) === 0;
}

/**
 * The outermost frames that a diff has lost, where they are wide enough to hatch.
 * @param {Brush} brush
 * @param {Box[][]} rows
 */
function vanishedIn({ subject: { base, shown } }, rows) {
    const isOutermost = (/** @type {Box} */ { branch, width }) =>
        width >= WIDE_FROM && branch.total(shown) === 0 && branch.parent?.total(shown) !== 0;
    return base ? rows.flatMap((row) => row.filter(isOutermost)) : [];
}

/**
 * A vanished frame widens its callers, so its stretch is hatched in them too.
 * @param {Brush} brush
 * @param {Box} box
 * @param {Box[]} vanished
 */
function stretchesToHatch(brush, box, vanished) {
    if (isGone(brush, box)) return [box];
    const isWithin = (/** @type {Box} */ { row, x, width }) =>
        row > box.row && x + width / 2 > box.x && x + width / 2 < box.x + box.width;
    return box.ancestor ? [] : vanished.filter(isWithin).map((inner) => ({ ...inner, row: box.row }));
}

/**
 * @param {Brush} brush
 * @param {Box} box
 */
function lookOf({ profile, frames, subject: { base, shown }, marked }, { branch, ancestor }) {
    const { diff } = profile.data;
    const changed = base && diff.colors[changePosition(branch.total(base), branch.total(shown))];
    return {
        fill: changed ?? frames[branch.frame].color,
        tone: marked ? (marked[branch.frame] ? "match" : "faded") : ancestor ? "ancestor" : "",
    };
}

/**
 * @param {Brush} brush
 * @param {Box} box
 * @param {ReturnType<typeof lookOf> & {hatched: Box[]}} look
 * @param {boolean} isFirst Whether it is the first box of its frame, and so takes the user's id.
 */
function paintWideBox(brush, box, { fill, tone, hatched }, isFirst) {
    const { geometry } = brush.profile.data;
    const {
        name,
        attributes: { href, target, id, class: userClass },
    } = brush.profile.frames[box.branch.frame];
    const [x, y, height] = [rounded(geometry.margin + box.x), brush.topOf(box.row), geometry.frameHeight - 1];
    const label = fitLabel(name, cellsInBox(box.width, { ...geometry, fontWidth: brush.fontWidth }));
    const baseline = y + Math.floor(height / 2 + 0.35 * geometry.fontSize + 0.3);
    const classes = ["box", tone, box.branch.depth === 0 && "root", userClass].filter(Boolean).join(" ");
    return svg(
        href ? "a" : "g",
        { class: classes, id: isFirst ? id : null, ...(href && { href, target, tabindex: -1 }) },
        svg("rect", { x, y, width: rounded(box.width), height, rx: 2, fill }),
        hatched.length > 0 &&
            svg("path", { class: "hatch", d: hatched.map((stretch) => hatchOf(brush, stretch)).join("") }),
        label && svg("text", { x: x + LABEL_INSET, y: baseline, class: isDark(fill) ? "on-dark" : null }, label),
    );
}

/**
 * @param {Brush} brush
 * @param {Box} box
 */
function isBare({ profile, frames, subject, fontWidth }, { branch, width }) {
    if (width < WIDE_FROM) return true;
    const isTooNarrow = width - 2 * LABEL_INSET < NARROWEST_LABEL * fontWidth * profile.data.geometry.fontSize;
    return isTooNarrow && !subject.base && Object.keys(frames[branch.frame].attributes).length === 0;
}

/**
 * @param {Brush} brush
 * @param {string} kind
 * @param {Strip[]} strips
 * @param {[first: number, end: number]} rows
 */
function paintStrips(brush, kind, strips, [first, end]) {
    const inView = strips.filter(({ row }) => row >= first && row < end);
    return (
        inView.length > 0 && svg("path", { class: kind, d: inView.map((strip) => outlineOf(brush, strip)).join("") })
    );
}

/**
 * @param {Brush} brush
 * @param {Layout} layout
 * @param {number} firstRow
 * @param {number} endRow
 */
export function paintRows(brush, layout, firstRow, endRow) {
    const { rows, crowds = [] } = layout;
    const matches = (brush.marked && layout.matches?.(brush.marked)) ?? [];
    // Matches lie under the boxes, and so are seen only where they have none.
    const group = svg(
        "g",
        {},
        paintStrips(brush, "crowd", crowds, [firstRow, endRow]),
        paintStrips(brush, "found", matches, [firstRow, endRow]),
    );
    /** @type {Map<string, {class: string, fill: string, d: string}>} */
    const paths = new Map();
    const addThin = (/** @type {string} */ kind, /** @type {string} */ fill, /** @type {string} */ outline) => {
        const path = paths.get(kind + fill);
        if (path) path.d += outline;
        else paths.set(kind + fill, { class: kind, fill, d: outline });
    };
    const painted = new Set();
    const vanished = vanishedIn(brush, rows);
    for (let row = firstRow; row < endRow; row++) {
        for (const box of rows[row]) {
            const look = lookOf(brush, box);
            if (isBare(brush, box)) {
                const kind = isGone(brush, box) ? "gone" : box.width < WIDE_FROM ? "" : "edged";
                addThin(`thin ${look.tone} ${kind}`, look.fill, outlineOf(brush, box));
                continue;
            }
            const hatched = stretchesToHatch(brush, box, vanished);
            group.append(paintWideBox(brush, box, { ...look, hatched }, !painted.has(box.branch.frame)));
            painted.add(box.branch.frame);
        }
    }
    for (const path of paths.values()) group.append(svg("path", path));
    return group;
}
