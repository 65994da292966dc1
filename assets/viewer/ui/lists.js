// The chosen function's callers and callees, as lists.
import { groupDigits } from "../scene/format.js";
import { figureCell, nameCell } from "./cells.js";
import { button, html, isRepeatClick, setChildren } from "./dom.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { NeighbourList } from "../scene/callers.js" */

const USUAL_ROWS = 6;
const MORE_ROWS = 100;

export class NeighbourLists {
    element = html("div", { class: "lists" });
    /** @type {NeighbourList[]} */
    #lists = [];
    /** By list. @type {number[]} */
    #rowCounts = [];
    #metric = "";
    #profile;
    #choose;

    /**
     * @param {Profile} profile
     * @param {(frame: number) => void} choose
     */
    constructor(profile, choose) {
        this.#profile = profile;
        this.#choose = choose;
        new ResizeObserver(() => this.#draw()).observe(this.element);
    }

    /**
     * @param {NeighbourList[]} lists
     * @param {string} metric
     */
    show(lists, metric) {
        if (lists === this.#lists) return;
        this.#lists = lists;
        this.#metric = metric;
        this.#rowCounts = lists.map(() => USUAL_ROWS);
        this.element.scrollTop = 0;
        this.#draw();
    }

    #draw() {
        const { scrollTop } = this.element;
        const sections = this.#lists.map(({ title, fields }) =>
            html(
                "div",
                { role: "grid", "aria-label": title },
                html(
                    "div",
                    { class: "row titles", role: "row" },
                    html("div", { class: "name", role: "columnheader" }, title),
                    ...fields.map((field) => html("div", { class: field.kind, role: "columnheader" }, field.title)),
                ),
            ),
        );
        setChildren(this.element, ...sections);
        const nameWidths = sections.map((section) => section.querySelector(".name")?.clientWidth ?? 0);
        sections.forEach((section, index) => section.append(...this.#rows(index, nameWidths[index])));
        this.element.scrollTop = scrollTop;
    }

    /**
     * @param {number} index
     * @param {number} nameWidth
     */
    #rows(index, nameWidth) {
        const list = this.#lists[index];
        const rows = list.frames.slice(0, this.#rowCounts[index]).map((frame) => this.#row(list, frame, nameWidth));
        if (rows.length === 0) return [html("p", { class: "empty" }, "None")];
        const rest = list.frames.length - rows.length;
        const showMore = () => {
            this.#rowCounts[index] += MORE_ROWS;
            this.#draw();
            this.element.children[index].querySelectorAll("button")[rows.length]?.focus();
        };
        return rest > 0 ? [...rows, button({ class: "link more" }, showMore, `${groupDigits(rest)} more`)] : rows;
    }

    /**
     * @param {NeighbourList} list
     * @param {number} frame
     * @param {number} nameWidth
     */
    #row({ fields }, frame, nameWidth) {
        const frames = this.#profile.framesIn(this.#metric);
        const figures = fields.map((field) => figureCell(field, frame));
        if (frame === this.#profile.root.frame)
            return html(
                "div",
                { class: "row", role: "row" },
                html("div", { class: "name none" }, "(none)"),
                ...figures,
            );
        const choose = (/** @type {MouseEvent} */ event) => isRepeatClick(event) || this.#choose(frame);
        return button({ class: "row", role: "row" }, choose, nameCell(frames, frame, nameWidth), ...figures);
    }
}
