// Numbers as people read them.

/** @import { Metric } from "../data/contract.js" */

export const TIME_UNITS = ["ns", "µs", "ms", "s"];
const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB", "PB"];

/**
 * With commas and at most two decimals. Intl would cost tens of milliseconds to start.
 * @param {number} value
 */
export function groupDigits(value) {
    const [whole, fraction] = String(Number(value.toFixed(2))).split(".");
    return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/**
 * Rounds as src/base/number.c does, so that figures agree with the reports to the last digit.
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
    return (Math.floor(value * 10 ** decimals + 0.5) / 10 ** decimals).toFixed(decimals);
}

/**
 * Three significant digits, in the unit that keeps the number under 1000.
 * @param {number} value
 * @param {string[]} units Each 1000 times the one before.
 */
function inUnits(value, units) {
    let unit = 0;
    for (; value >= 999.5 && unit < units.length - 1; unit++) value /= 1000;
    const isWhole = value >= 99.95 || (unit === 0 && Number.isInteger(value));
    return `${isWhole ? groupDigits(Math.round(value)) : fixed(value, value < 9.995 ? 2 : 1)} ${units[unit]}`;
}

/** @param {number} nanoseconds */
export function formatDuration(nanoseconds) {
    return inUnits(nanoseconds, TIME_UNITS);
}

/**
 * "1.23 s", "45.6 MB" or "7,890"; "~" marks an estimate.
 * @param {Metric} metric
 * @param {number} cost In stored counts.
 */
export function formatCost({ quantity, amount, scale, exact }, cost) {
    if (cost === 0) return "0";
    const mark = exact ? "" : "~";
    if (quantity === "count") return mark + groupDigits(cost * scale);
    return mark + inUnits(cost * amount, quantity === "time" ? TIME_UNITS : BYTE_UNITS);
}

/**
 * "1,234 ticks".
 * @param {Metric} metric
 * @param {number} cost
 */
export function formatCount(metric, cost) {
    return `${formatCost({ ...metric, quantity: "count" }, cost)} ${metric.unit}`;
}

/**
 * A cost that names its unit whatever the metric, for use outside a table.
 * @param {Metric} metric
 * @param {number} cost
 */
export function formatAmount(metric, cost) {
    return metric.quantity === "count" || cost === 0 ? formatCount(metric, cost) : formatCost(metric, cost);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function formatShare(part, whole) {
    const percent = fixed(whole > 0 ? (100 * part) / whole : 0, 2);
    return part > 0 && percent === "0.00" ? "<0.01%" : `${percent}%`;
}

/** @param {number} change */
function signOf(change) {
    return change > 0 ? "+" : change < 0 ? "−" : "";
}

/**
 * @param {Metric} metric
 * @param {number} change
 */
export function formatChange(metric, change) {
    return signOf(change) + formatCost({ ...metric, exact: true }, Math.abs(change));
}

/**
 * "+12.50%", "new" or "gone".
 * @param {number} before
 * @param {number} after
 */
export function formatGrowth(before, after) {
    if (before === after) return "no change";
    if (before === 0) return "new";
    return after === 0 ? "gone" : signOf(after - before) + formatShare(Math.abs(after - before), before);
}
