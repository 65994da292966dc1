// The two colour rules that the viewer shares with src/render/color.c.

const CHANGE_THRESHOLDS = [0.02, 0.1, 0.25, 0.5];

/**
 * An index into a diff's nine colours.
 * @param {number} before
 * @param {number} after
 */
export function changePosition(before, after) {
    const share = Math.abs(after - before) / Math.max(before, after);
    const level = CHANGE_THRESHOLDS.filter((threshold) => share >= threshold).length;
    return CHANGE_THRESHOLDS.length + Math.sign(after - before) * level;
}

/** @param {string} color As #rrggbb. */
export function isDark(color) {
    const squared = (/** @type {number} */ at) => (parseInt(color.slice(at, at + 2), 16) / 255) ** 2;
    return 0.2126 * squared(1) + 0.7152 * squared(3) + 0.0722 * squared(5) < 0.22;
}
