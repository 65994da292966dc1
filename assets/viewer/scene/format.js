// Numbers as people read them. tests/shared-cases.tsv holds these rules equal to C's.

/** @import { Metric } from "../data/contract.js" */
/** @import { Notation } from "../data/subject.js" */

export const TIME_UNITS = ["ns", "µs", "ms", "s"];
const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
/** A count scaled by --factor keeps this many decimals. */
const FACTOR_DECIMALS = 3;
/** From here on, growth is hard to read as a percentage. */
const LEAST_MULTIPLE = 10;

/**
 * With commas, and rounded as src/base/number.c does. Intl would cost tens of milliseconds to start.
 * @param {number} value
 * @param {number} decimals
 */
function fixed(value, decimals) {
    const [whole, fraction] = (Math.floor(value * 10 ** decimals + 0.5) / 10 ** decimals).toFixed(decimals).split(".");
    return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/**
 * "1,234.5": a whole number over 10^decimals, without trailing zeros.
 * @param {number} value
 */
export function groupDigits(value, decimals = 0) {
    const fraction = String(value % 10 ** decimals)
        .padStart(decimals, "0")
        .replace(/0+$/, "");
    return fixed(Math.floor(value / 10 ** decimals), 0) + (fraction && `.${fraction}`);
}

/**
 * @param {number} cost In stored counts.
 * @param {Pick<Metric, "decimals" | "factor">} metric
 */
function scaledCount(cost, { decimals, factor }) {
    if (!factor) return groupDigits(cost, decimals);
    const scale = factor / 10 ** decimals;
    const kept = cost * scale < 1e12 ? FACTOR_DECIMALS : 0;
    return groupDigits(Math.round(cost * scale * 10 ** kept), kept);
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
    return `${fixed(value, isWhole ? 0 : value < 9.995 ? 2 : 1)} ${units[unit]}`;
}

/** @param {number} nanoseconds */
export function formatDuration(nanoseconds) {
    return inUnits(nanoseconds, TIME_UNITS);
}

/**
 * The index of the unit that suits a time.
 * @param {number} nanoseconds
 */
export function timeUnitOf(nanoseconds) {
    let unit = 0;
    while (nanoseconds >= 1000 ** (unit + 1) && unit + 1 < TIME_UNITS.length) unit++;
    return unit;
}

/**
 * Times in one unit, as precise as three digits of a length.
 * @param {number[]} times Nanoseconds, in order.
 * @param {number} length
 */
export function formatMoments(times, length) {
    const unit = timeUnitOf(times[times.length - 1]);
    const dropped = Math.min(Math.max(Math.floor(Math.log10(length)) - 2, 0), 3 * unit);
    return times.map(
        (time) => `${groupDigits(Math.round(time / 10 ** dropped), 3 * unit - dropped)} ${TIME_UNITS[unit]}`,
    );
}

/**
 * "1.23 s", "45.6 MB" or "7,890".
 * @param {Pick<Metric, "quantity" | "amount" | "decimals" | "factor">} metric
 * @param {number} cost In stored counts.
 */
export function formatFigure(metric, cost) {
    const { quantity, amount } = metric;
    if (quantity === "count") return scaledCount(cost, metric);
    return inUnits(cost * amount, quantity === "time" ? TIME_UNITS : BYTE_UNITS);
}

/** @param {Notation} metric */
function estimateMark({ exact }) {
    return exact ? "" : "~";
}

/**
 * A figure with a bare 0, and "~" on an estimate, whose 0 may be cost that was rounded away.
 * @param {Notation} metric
 * @param {number} cost
 */
export function formatCost(metric, cost) {
    return estimateMark(metric) + (cost === 0 ? "0" : formatFigure(metric, cost));
}

/**
 * "1,234 ticks".
 * @param {Notation} metric
 * @param {number} cost
 */
export function formatCount(metric, cost) {
    return `${formatCost({ ...metric, quantity: "count" }, cost)} ${metric.unit}`;
}

/**
 * A cost that names its unit whatever the metric, for use outside a table.
 * @param {Notation} metric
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
    return change > 0 ? "+" : change < 0 ? "-" : "";
}

/**
 * @param {Notation} metric
 * @param {number} change
 */
export function formatChange(metric, change) {
    return estimateMark(metric) + signOf(change) + formatCost({ ...metric, exact: true }, Math.abs(change));
}

/**
 * "+12.5%", "×22", "new" or "gone".
 * @param {number} before
 * @param {number} after
 */
export function formatGrowth(before, after) {
    if (before === after) return "no change";
    if (before === 0) return "new";
    if (after >= LEAST_MULTIPLE * before) return `×${fixed(after / before, 0)}`;
    return after === 0 ? "gone" : `${signOf(after - before)}${fixed((100 * Math.abs(after - before)) / before, 1)}%`;
}
