// The panel under the graph, and the tooltip at the pointer.
import { button, html, setChildren, swatch } from "./dom.js";
import { formatChange, formatCost, formatCount, formatGrowth } from "./format.js";
import { costInBrief } from "./subject.js";

/** @import { Frame } from "./decode.js" */
/** @import { Profile } from "./profile.js" */
/** @import { Figures, Subject } from "./subject.js" */

const TOOLTIP_GAP = 14;

/**
 * The class that colours a change.
 * @param {number} change
 */
export function trendOf(change) {
    return change > 0 ? "grew" : change < 0 ? "shrank" : "";
}

/**
 * @param {Figures} figures
 * @param {"own" | "total"} kind
 */
function costCells({ metric, before, after }, kind) {
    const cell = (/** @type {number} */ cost) =>
        html("td", { title: formatCount(metric, cost) }, formatCost(metric, cost));
    if (!before) return [cell(after[kind])];
    const change = after[kind] - before[kind];
    return [
        cell(before[kind]),
        cell(after[kind]),
        html(
            "td",
            { class: trendOf(change), title: formatGrowth(before[kind], after[kind]) },
            formatChange(metric, change),
        ),
    ];
}

/** @param {Subject} subject */
function costTable({ figures, drawn }) {
    const headings = drawn.before
        ? ["Own before", "after", "change", "Total before", "after", "change"]
        : ["Own", "Total"];
    return html(
        "table",
        { class: "costs" },
        html("tr", {}, html("td"), ...headings.map((heading) => html("th", { scope: "col" }, heading))),
        ...figures.map((row) =>
            html(
                "tr",
                { class: row === drawn ? "drawn" : null },
                html("th", { scope: "row" }, row.metric.title),
                ...costCells(row, "own"),
                ...costCells(row, "total"),
            ),
        ),
    );
}

/** @param {Subject} subject */
function headline({ drawn: { metric, before, after }, facts }) {
    return costInBrief(metric, before && before.total, after.total, facts[0][0]);
}

function wholeProfileLines() {
    return [
        html("div", {}, html("b", {}, "The whole profile")),
        html("div", {}, "Point at a frame for details. Click to zoom; Esc goes back."),
    ];
}

export class Details {
    element = html("section", { class: "details", "aria-label": "Details" });
    tooltip = html("div", { class: "tooltip", hidden: "", "aria-hidden": true });
    /** What a screen reader says as the cursor moves. */
    spoken = html("div", { class: "spoken", "aria-live": "polite" });
    /** @type {Subject | null} */
    subject = null;
    #source = html("span", { class: "source" });
    #copy = button({ class: "link", title: "Copy the source position (y)" }, () => this.copySource());
    #open;
    #profile;

    /**
     * @param {Profile} profile
     * @param {() => void} openFunction
     */
    constructor(profile, openFunction) {
        this.#profile = profile;
        this.#open = button(
            { class: "link open", title: "Show this function in the table (f)" },
            openFunction,
            "Callers and callees",
        );
    }

    /**
     * @param {Subject} subject
     * @param {boolean} isOpen Whether its callers and callees are already on show.
     */
    show(subject, isOpen) {
        this.subject = subject;
        this.#open.hidden = isOpen;
        const lines = subject.frame === this.#profile.root.frame ? wholeProfileLines() : this.#linesAbout(subject);
        setChildren(this.element, html("div", { class: "about" }, ...lines), costTable(subject));
    }

    /** @param {Subject} subject */
    #linesAbout({ frame: index, facts }) {
        const { data, frames } = this.#profile;
        const frame = frames[index];
        return [
            html(
                "div",
                { class: "name" },
                !data.diff && swatch(frame.color),
                html("span", {}, data.nameType),
                html("strong", { title: frame.qualified }, frame.qualified),
            ),
            this.#whereabouts(frame),
            html(
                "div",
                { class: "facts" },
                ...facts.map(([value, meaning]) => html("span", {}, html("b", {}, value), ` ${meaning}`)),
                this.#open,
            ),
        ];
    }

    /** @param {Frame} frame */
    #whereabouts({ source, module, attributes: { href, target, title } }) {
        this.#source.textContent = source || module;
        this.#copy.textContent = "Copy";
        return html(
            "div",
            { class: "whereabouts" },
            (source || module) && this.#source,
            source && this.#copy,
            title ? html("span", {}, title) : null,
            href ? html("a", { class: "link", href, target }, "Open link") : null,
        );
    }

    /**
     * Repeats the essentials beside the pointer, or aloud when there is none.
     * @param {MouseEvent | null} pointer
     */
    echo(pointer) {
        this.tooltip.hidden = !pointer;
        if (!this.subject) return;
        const { name, attributes } = this.#profile.frames[this.subject.frame];
        if (!pointer) return setChildren(this.spoken, `${name}, ${headline(this.subject)}`);
        setChildren(this.tooltip, html("strong", {}, attributes.title ?? name), headline(this.subject));
        const room = /** @type {Element} */ (this.tooltip.parentElement).getBoundingClientRect();
        const { offsetWidth, offsetHeight, style } = this.tooltip;
        const below = pointer.clientY - room.top + TOOLTIP_GAP;
        const fitsBelow = below + offsetHeight < this.element.offsetTop + TOOLTIP_GAP;
        const left = Math.min(pointer.clientX - room.left + TOOLTIP_GAP, room.width - offsetWidth - TOOLTIP_GAP);
        style.left = `${Math.max(left, 0)}px`;
        style.top = `${fitsBelow ? below : below - offsetHeight - 2 * TOOLTIP_GAP}px`;
    }

    async copySource() {
        if (!this.#copy.isConnected) return;
        try {
            await navigator.clipboard.writeText(this.#source.textContent ?? "");
            this.#copy.textContent = "Copied";
        } catch {
            // Pages served over plain http, and frames from other sites, get no clipboard.
            getSelection()?.selectAllChildren(this.#source);
            this.#copy.textContent = "Press Ctrl+C";
        }
    }
}
