// The heading's line of totals, as the static picture words it.
import { formatChange, formatCount, formatFigure, formatGrowth } from "./format.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { State } from "./state.js" */

/** @param {Subject} subject */
function totalsOf({ metric: estimated, base, shown }) {
    // The total is exact even where its parts are not.
    const metric = { ...estimated, exact: true };
    const total = shown.total[0];
    const titleIsUnit = metric.title.toLowerCase() === metric.unit.toLowerCase();
    const unit = metric.quantity === "count" && !titleIsUnit ? ` ${metric.unit}` : "";
    const amount = formatFigure(metric, total) + unit;
    if (base) {
        const before = base.total[0];
        const change = before === total ? "" : `${formatChange(metric, total - before)}, `;
        return `${formatFigure(metric, before)} → ${amount} (${change}${formatGrowth(before, total)})`;
    }
    return metric.quantity === "time" && metric.amount !== 1 ? `${amount} in ${formatCount(metric, total)}` : amount;
}

/**
 * @param {Profile} profile
 * @param {State} state
 */
export function summaryOf(profile, state) {
    const subject = profile.subject(state);
    const chart = state.view === "chart" && profile.chart(state);
    const { title, caveat } = subject.metric;
    const parts = [`${title}: ${totalsOf(chart ? { ...subject, base: null } : subject)}${caveat && `, ${caveat}`}`];
    if (state.mine) parts.push("libraries count as their callers");
    if (chart) {
        if (subject.base) parts.push("the later side alone");
        if (chart.lanes.length > 1) parts.push(`the sum of ${chart.lanes.length} lanes`);
        parts.push(chart.timed ? "flame chart" : "in input order");
    }
    if (state.view === "reverse" || (chart && profile.data.start.reversedChart))
        parts.push("reversed: each function first, then its callers");
    return parts.join(" · ");
}
