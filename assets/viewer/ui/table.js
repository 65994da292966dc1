// The sortable table of functions. Only the rows in view exist.
import { remember } from "../data/remember.js";
import { subjectOf } from "../data/subject.js";
import { nextSort, rankFunctions, sortingOf, tableFields } from "../scene/ranking.js";
import { extraDigits, figureCell, nameCell } from "./cells.js";
import { button, html, setAttributes, setChildren } from "./dom.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { Field, Sorting } from "../scene/ranking.js" */
/** @import { Store } from "./store.js" */

// This follows viewer.css.
const TABLE_ROW_HEIGHT = 24;

export class FunctionTable {
    /** The frame of the chosen row, or -1 when there is none. */
    chosen = -1;
    #head = html("div", { class: "row head", role: "row" });
    #body = html("div", { class: "rows", role: "rowgroup" });
    element = html(
        "div",
        { class: "table", role: "grid", tabindex: 0, "aria-label": "Functions" },
        this.#head,
        this.#body,
    );
    /** @type {{fields: Field[], frames: number[]}} */
    #listing = { fields: [], frames: [] };
    #profile;
    #store;

    /**
     * @param {Profile} profile
     * @param {Store} store
     */
    constructor(profile, store) {
        this.#profile = profile;
        this.#store = store;
        this.element.addEventListener("scroll", () => this.#drawRows());
        new ResizeObserver(() => this.#drawRows()).observe(this.element);
    }

    /** @param {Uint8Array | null} marked Only these functions are listed. */
    update(marked) {
        const { metric, sort, flip, function: asked } = this.#store.state;
        const listing = this.#listFor(marked, this.#profile.sums(this.#store.state), metric, sort, flip);
        const chosen = listing.frames.includes(asked) ? asked : (listing.frames[0] ?? -1);
        const [relisted, rechosen] = [listing !== this.#listing, chosen !== this.chosen];
        this.#listing = listing;
        this.chosen = chosen;
        this.#body.style.height = `${listing.frames.length * TABLE_ROW_HEIGHT}px`;
        setAttributes(this.element, { "aria-rowcount": listing.frames.length + 1 });
        if (relisted) this.element.scrollTop = 0;
        if (rechosen) this.#scrollTo(listing.frames.indexOf(chosen));
        this.#drawRows();
    }

    /**
     * Chooses a nearby row.
     * @param {number} rows
     */
    step(rows) {
        const { frames } = this.#listing;
        const index = Math.min(Math.max(frames.indexOf(this.chosen) + rows, 0), frames.length - 1);
        if (index >= 0) this.#store.glide({ function: frames[index] });
    }

    #listFor = remember((/** @type {Uint8Array | null} */ marked, /** @type {unknown[]} */ ..._settings) => {
        const { metric, sort, flip } = this.#store.state;
        const functions = this.#profile.sums(this.#store.state).functions();
        const subject = subjectOf(functions, metric);
        const curves = this.#profile.curves(metric);
        const fields = tableFields(functions, metric, curves);
        const sorting = sortingOf(fields, sort);
        const isListed = (/** @type {number} */ frame) =>
            (frame !== this.#profile.root.frame || subject.shown.own[frame] > 0 || Boolean(subject.base?.own[frame])) &&
            marked?.[frame] !== 0;
        const frames = rankFunctions(functions, metric, { ...sorting, curves }, isListed);
        this.element.parentElement?.classList.toggle(
            "long-counts",
            extraDigits(this.#profile.subject(this.#store.state)) > 0,
        );
        this.element.parentElement?.classList.toggle("with-curves", curves !== null);
        this.#drawHead(fields, sorting, flip);
        return { fields, frames: flip ? frames.reverse() : frames };
    });

    /**
     * @param {Field[]} fields
     * @param {Sorting} sorting
     * @param {boolean} flip
     */
    #drawHead(fields, sorting, flip) {
        const focused = [...this.#head.children].findIndex((cell) => cell.contains(document.activeElement));
        const signed = flip === (sorting.field.kind === "name") ? "descending" : "ascending";
        const order = sorting.bySize ? "other" : signed;
        setChildren(
            this.#head,
            ...fields.map((field) =>
                html(
                    "div",
                    { class: field.kind, role: "columnheader", "aria-sort": field === sorting.field ? order : null },
                    button({ title: field.hint }, () => this.#store.set(nextSort(field, sorting, flip)), field.title),
                ),
            ),
        );
        this.#head.querySelectorAll("button")[focused]?.focus();
    }

    /** @param {number} index */
    #scrollTo(index) {
        const { scrollTop, clientHeight } = this.element;
        const top = index * TABLE_ROW_HEIGHT;
        const least = top + TABLE_ROW_HEIGHT + this.#head.offsetHeight - clientHeight;
        if (index >= 0) this.element.scrollTop = Math.min(Math.max(scrollTop, least), top);
    }

    #drawRows() {
        const { scrollTop, clientHeight } = this.element;
        const first = Math.floor(scrollTop / TABLE_ROW_HEIGHT);
        const frames = this.#listing.frames.slice(first, first + Math.ceil(clientHeight / TABLE_ROW_HEIGHT) + 1);
        const nameWidth = this.#head.firstElementChild?.clientWidth ?? 0;
        this.#body.style.paddingTop = `${first * TABLE_ROW_HEIGHT}px`;
        setChildren(
            this.#body,
            ...frames.map((frame, offset) => {
                const row = html(
                    "div",
                    {
                        class: "row",
                        role: "row",
                        "aria-rowindex": first + offset + 2,
                        "aria-selected": frame === this.chosen,
                    },
                    nameCell(this.#profile.framesIn(this.#store.state.metric), frame, nameWidth),
                    ...this.#listing.fields.slice(1).map((field) => figureCell(field, frame)),
                );
                row.addEventListener("click", () => this.#store.go({ function: frame }));
                return row;
            }),
        );
        if (this.#listing.frames.length === 0)
            setChildren(this.#body, html("p", { class: "empty" }, "No function to list."));
    }
}
