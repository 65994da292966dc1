// What a flame chart adds to a graph: the time axis, and zooming to any stretch of it.
import { PIXELS_PER_MARK, axisMarks } from "../scene/marks.js";
import { html, setChildren } from "./dom.js";
import { zoomOfRange } from "../scene/scene.js";

/** @import { Graph } from "./graph.js" */
/** @import { Store } from "./store.js" */

const DRAG_FROM = 5;
const WHEEL_PIXELS_TO_DOUBLE = 150;
const MARK_LABEL_ROOM = 60;

export class ChartAxis {
    element = html("div", { class: "axis", "aria-hidden": true });
    #band = html("div", { class: "band", hidden: "" });
    /** Where the button went down. @type {number | null} */
    #anchor = null;
    #dragged = false;
    #graph;
    #store;
    #margin;

    /**
     * @param {Graph} graph
     * @param {Store} store
     * @param {number} margin
     */
    constructor(graph, store, margin) {
        this.#graph = graph;
        this.#store = store;
        this.#margin = margin;
        const area = graph.element;
        graph.sheet.append(this.#band);
        area.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
        area.addEventListener("pointerdown", (event) => this.#press(event));
        area.addEventListener("pointermove", (event) => this.#drag(event));
        area.addEventListener("pointerup", (event) => this.#release(event));
        area.addEventListener("click", (event) => this.#dragged && event.preventDefault(), { capture: true });
        new ResizeObserver(() => this.update()).observe(area);
    }

    update() {
        const axis = this.#graph.scene?.axis;
        if (!axis?.timed) return this.element.replaceChildren();
        const { width } = this.#graph;
        const marks = axisMarks(
            [axis.origin + axis.range[0], axis.origin + axis.range[1]],
            Math.floor(width / PIXELS_PER_MARK),
        );
        setChildren(
            this.element,
            ...marks.map(({ position, label }) => {
                const x = position * width;
                const mark = html("span", {}, x + MARK_LABEL_ROOM <= width + this.#margin && label);
                mark.style.left = `${this.#margin + x}px`;
                return mark;
            }),
        );
    }

    /**
     * @param {number} factor Above 1 zooms out.
     * @param {number} pivot The point that stays put, from 0 at the left to 1 at the right.
     * @param {number} shift A move to the right, in widths of the graph.
     */
    move(factor, pivot, shift) {
        const axis = this.#graph.scene?.axis;
        if (!axis) return;
        const length = axis.range[1] - axis.range[0];
        const from = axis.range[0] + length * (pivot * (1 - factor) + shift);
        // Ranges are whole numbers, so a very short one would round back to itself.
        const next = factor > 1 ? Math.ceil(length * factor) : length * factor;
        this.#store.glide({ zoom: zoomOfRange([from, from + next], axis.span) });
    }

    /** @param {WheelEvent} event */
    #wheel(event) {
        if (!this.#graph.scene?.axis) return;
        const { width } = this.#graph;
        const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
        if (event.ctrlKey || event.metaKey)
            this.move(2 ** (event.deltaY / WHEEL_PIXELS_TO_DOUBLE), this.#graph.xOf(event) / width, 0);
        else if (sideways) this.move(1, 0, (event.deltaX || event.deltaY) / width);
        else return;
        event.preventDefault();
    }

    /** @param {PointerEvent} event */
    #press(event) {
        const x = this.#graph.xOf(event);
        const starts =
            this.#graph.scene?.axis && event.button === 0 && event.pointerType !== "touch" && x <= this.#graph.width;
        this.#anchor = starts ? x : null;
        this.#dragged = false;
    }

    /**
     * @param {number} anchor
     * @param {PointerEvent} event
     */
    #stretch(anchor, event) {
        return [anchor, this.#graph.xOf(event)]
            .map((x) => Math.min(Math.max(x, 0), this.#graph.width))
            .sort((a, b) => a - b);
    }

    /** @param {PointerEvent} event */
    #drag(event) {
        if (this.#anchor === null || event.buttons === 0) return;
        const [left, right] = this.#stretch(this.#anchor, event);
        this.#dragged ||= right - left >= DRAG_FROM;
        if (!this.#dragged) return;
        this.#graph.element.setPointerCapture(event.pointerId);
        this.#band.hidden = false;
        this.#band.style.left = `${this.#margin + left}px`;
        this.#band.style.width = `${right - left}px`;
    }

    /** @param {PointerEvent} event */
    #release(event) {
        const axis = this.#graph.scene?.axis;
        const anchor = this.#anchor;
        this.#anchor = null;
        this.#band.hidden = true;
        if (anchor === null || !axis || !this.#dragged) return;
        const [start, end] = axis.range;
        const [from, to] = this.#stretch(anchor, event).map((x) => start + ((end - start) * x) / this.#graph.width);
        if (to > from) this.#store.go({ zoom: zoomOfRange([from, to], axis.span) });
    }
}
