// The title, the totals and the notices.
import { html, setChildren } from "./dom.js";
import { formatAmount, formatChange, formatCost, formatCount, formatGrowth } from "../scene/format.js";

/** @import { Data } from "../data/contract.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { State } from "../scene/state.js" */

/** @param {Subject} subject */
function totalsOf({ metric: estimated, base, shown }) {
    // The total is exact even where its parts are not.
    const metric = { ...estimated, exact: true };
    const total = shown.total[0];
    // The title of that metric is its unit.
    const format = metric.id === "entries" ? formatCost : formatAmount;
    const amount = format(metric, total);
    if (base) {
        const before = base.total[0];
        const change = before === total ? "" : `${formatChange(metric, total - before)}, `;
        return `${format(metric, before)} → ${amount} (${change}${formatGrowth(before, total)})`;
    }
    return metric.quantity === "time" && metric.amount !== 1 ? `${amount} in ${formatCount(metric, total)}` : amount;
}

/**
 * @param {Data} data
 * @param {State} state
 */
function remarkOn({ chart }, { view }) {
    if (view === "chart" && !chart?.timed) return " · in input order";
    if (view === "chart" && chart && chart.lanes.length > 1) return ` · the sum of ${chart.lanes.length} lanes`;
    return view === "reverse" ? " · each function first, then its callers" : "";
}

export class Heading {
    #summary = html("span", { class: "totals" });
    #data;

    /**
     * @param {Data} data
     * @param {Element} status What the zoom and the search cover.
     */
    constructor(data, status) {
        this.#data = data;
        this.element = html(
            "div",
            { class: "heading" },
            html("div", { class: "headline" }, html("h1", { title: data.title }, data.title), this.#summary, status),
            data.subtitle && html("p", {}, data.subtitle),
            ...data.notices.map((notice) => html("p", { class: "remark" }, notice)),
        );
    }

    /**
     * @param {State} state
     * @param {Subject} subject
     */
    update(state, subject) {
        setChildren(this.#summary, `${subject.metric.title}: ${totalsOf(subject)}${remarkOn(this.#data, state)}`);
    }
}
