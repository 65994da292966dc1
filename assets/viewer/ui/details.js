// The panel under the graph, and the tooltip at the pointer.
import { button, html, pointIn, setChildren, swatch } from "./dom.js";
import { formatChange, formatCost, formatCount, formatGrowth } from "../scene/format.js";
import { explainName } from "../data/compiler-names.js";
import { trendOf } from "./cells.js";
import { linkToLine } from "./listing.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { Figures, Description } from "../scene/description.js" */

/**
 * @typedef {object} Context
 * @property {boolean} isOpen Whether its callers are already on show.
 * @property {boolean} isPart
 * @property {string} caveat
 * @property {{frame: number, words: string} | null} caller For a frame without a span, the nearest that has one.
 */

const TOOLTIP_GAP = 14;

/**
 * @param {Figures} figures
 * @param {"own" | "total"} kind
 */
function costCells({ notation, base, shown }, kind) {
    const cell = (/** @type {number} */ cost, side = notation.shown) =>
        html("td", { title: formatCount(side, cost) }, formatCost(side, cost));
    const [before, after] = [base?.[kind] ?? null, shown[kind]];
    if (after === null) return [];
    if (before === null) return [cell(after)];
    const change = html(
        "td",
        { class: trendOf(after - before), title: formatGrowth(before, after) },
        formatChange(notation.change, after - before),
    );
    return [cell(before, notation.base), cell(after), change];
}

/** @param {Description} description */
function costTable({ figures, drawn }) {
    const headings = drawn.base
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
                html("th", { scope: "row" }, row.notation.shown.title),
                ...costCells(row, "own"),
                ...costCells(row, "total"),
            ),
        ),
    );
}

/** @param {boolean} isPart Whether a part of it has been picked on the overview. */
function wholeProfileLines(isPart) {
    return [
        html("div", {}, html("b", {}, isPart ? "All that is chosen" : "The whole profile")),
        html("div", {}, "Point at a frame for details. Click to zoom; Esc goes back."),
    ];
}

export class Details {
    element = html("section", { class: "details", "aria-label": "Details" });
    tooltip = html("div", { class: "tooltip", hidden: "", "aria-hidden": true });
    /** What a screen reader says as the cursor moves. */
    spoken = html("div", { class: "spoken", "aria-live": "polite" });
    /** @type {Description | null} */
    description = null;
    #source = html("span", { class: "source" });
    #copy = button({ class: "link", title: "Copy the source position (y)" }, () => this.copySource());
    #open;
    #showSource;
    #profile;

    /**
     * @param {Profile} profile
     * @param {{openFunction: () => void, toggleSource: () => void}} actions
     */
    constructor(profile, { openFunction, toggleSource }) {
        this.#showSource = button(
            { class: "link show-source", title: "The lines, with their costs (s)" },
            toggleSource,
        );
        this.#profile = profile;
        this.#open = button(
            { class: "link open", title: "Show this function in the table (f)" },
            openFunction,
            "Callers and callees",
        );
    }

    /** @param {boolean} isAsked Whether the reader has made room for the source. */
    offerSource(isAsked) {
        this.#showSource.textContent = isAsked ? "Hide source" : "Show source";
    }

    /**
     * @param {Description} description
     * @param {Context} context
     */
    show(description, context) {
        this.description = description;
        this.#open.hidden = context.isOpen;
        this.#showSource.hidden = !this.#profile.data.source?.embedded;
        const lines =
            description.frame === this.#profile.root.frame
                ? [...wholeProfileLines(context.isPart), html("div", {}, this.#showSource)]
                : this.#linesAbout(description, context);
        setChildren(this.element, html("div", { class: "about" }, ...lines), costTable(description));
    }

    /**
     * @param {Description} description
     * @param {Context} context
     */
    #linesAbout({ frame: index, facts, drawn }, context) {
        const { data } = this.#profile;
        const frame = this.#profile.framesIn(drawn.notation.shown.id)[index];
        return [
            html(
                "div",
                { class: "name" },
                swatch(frame.color),
                html("span", {}, data.nameType),
                html("strong", { title: frame.qualified }, frame.qualified),
                this.#showSource,
            ),
            this.#whereabouts(index, context),
            html(
                "div",
                { class: "facts" },
                ...facts.map(([value, meaning]) => html("span", {}, html("b", {}, value), ` ${meaning}`)),
                this.#open,
            ),
        ];
    }

    /**
     * @param {number} index
     * @param {Context} context
     */
    #whereabouts(index, { caveat, caller }) {
        const { frames } = this.#profile;
        const frame = frames[index];
        const placed = caller?.frame ?? index;
        const { source, module, name } = frames[placed];
        const { href, target, title = explainName(frame) } = frame.attributes;
        this.#source.textContent = source || module;
        this.#copy.textContent = "Copy";
        return html(
            "div",
            { class: "whereabouts" },
            caller && html("span", { class: "caller" }, `No span; ${caller.words} ${name} at`),
            (source || module) && this.#source,
            source && this.#copy,
            linkToLine(this.#profile, placed),
            title ? html("span", { title }, title) : null,
            href ? html("a", { class: "link", href, target }, "Open link") : null,
            caveat && html("span", { class: "remark", title: caveat }, caveat),
        );
    }

    /**
     * Repeats the essentials beside the pointer, or aloud when there is none.
     * @param {MouseEvent | null} pointer
     */
    echo(pointer) {
        this.tooltip.hidden = !pointer;
        if (!this.description) return;
        const { name, attributes } = this.#profile.frames[this.description.frame];
        if (!pointer) return setChildren(this.spoken, `${name}, ${this.description.brief}`);
        this.tip(pointer, attributes.title ?? name, this.description.brief);
    }

    /**
     * @param {MouseEvent} pointer
     * @param {string} name
     * @param {string} figures
     */
    tip(pointer, name, figures, hint = "") {
        this.tooltip.hidden = false;
        setChildren(this.tooltip, html("strong", {}, name), figures, hint && html("small", {}, hint));
        const room = /** @type {HTMLElement} */ (this.tooltip.parentElement);
        const { x, y } = pointIn(room, pointer);
        const { offsetWidth, offsetHeight, style } = this.tooltip;
        const below = y + TOOLTIP_GAP;
        const fitsBelow = below + offsetHeight < this.element.offsetTop + TOOLTIP_GAP;
        const left = Math.min(x + TOOLTIP_GAP, room.offsetWidth - offsetWidth - TOOLTIP_GAP);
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
