// Dragging sideways across an element. Esc cancels.
import { html } from "./dom.js";

const DRAG_FROM = 5;

/**
 * @typedef {object} Draggable Lengths are pixels from the start of the stretch that can be chosen.
 * @property {(event: PointerEvent) => boolean} accepts
 * @property {(event: MouseEvent) => number} xOf
 * @property {() => number} width
 * @property {(ends: number[]) => void} finish
 */

export class Drag {
    /** Shows the stretch so far. The owner puts it in place. */
    band = html("div", { class: "band", hidden: "" });
    /** Where the button went down. @type {number | null} */
    #anchor = null;
    #dragged = false;
    #target;

    /**
     * @param {HTMLElement} element
     * @param {Draggable} target
     */
    constructor(element, target) {
        this.#target = target;
        element.addEventListener("pointerdown", (event) => this.#press(event));
        element.addEventListener("pointermove", (event) => this.#move(element, event));
        element.addEventListener("pointerup", (event) => this.#release(event));
        element.addEventListener("pointercancel", () => this.#end());
        // The click that ends a drag is none.
        element.addEventListener("click", (event) => this.#dragged && event.preventDefault(), { capture: true });
    }

    #cancel = (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Escape" || this.band.hidden) return;
        event.stopPropagation();
        this.#end();
    };

    #end() {
        this.#anchor = null;
        this.band.hidden = true;
        removeEventListener("keydown", this.#cancel, true);
    }

    /** @param {PointerEvent} event */
    #press(event) {
        this.#dragged = false;
        if (event.button !== 0 || !this.#target.accepts(event)) return this.#end();
        this.#anchor = this.#target.xOf(event);
        addEventListener("keydown", this.#cancel, true);
    }

    /** @param {PointerEvent} event */
    #endsAt(event) {
        const { xOf, width } = this.#target;
        return [this.#anchor ?? 0, xOf(event)].map((x) => Math.min(Math.max(x, 0), width())).sort((a, b) => a - b);
    }

    /**
     * @param {HTMLElement} element
     * @param {PointerEvent} event
     */
    #move(element, event) {
        if (this.#anchor === null || event.buttons === 0) return;
        const [left, right] = this.#endsAt(event);
        this.#dragged ||= right - left >= DRAG_FROM;
        if (!this.#dragged) return;
        element.setPointerCapture(event.pointerId);
        this.band.hidden = false;
        this.band.style.left = `${left}px`;
        this.band.style.width = `${right - left}px`;
    }

    /** @param {PointerEvent} event */
    #release(event) {
        const ends = this.#anchor !== null && this.#dragged && this.#endsAt(event);
        this.#end();
        if (ends && ends[1] > ends[0]) this.#target.finish(ends);
    }
}
