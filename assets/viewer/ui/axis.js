// What a flame chart adds to a graph: the time axis, the markers, and zooming to any stretch.
import { PIXELS_PER_MARK, axisMarks } from "../scene/marks.js";
import { draggedRange, moveAlong } from "../scene/ruler.js";
import { html, setChildren } from "./dom.js";
import { Drag } from "./drag.js";

/** @import { Data } from "../data/contract.js" */
/** @import { Range } from "../data/track.js" */
/** @import { Graph } from "./graph.js" */
/** @import { Store } from "./store.js" */

const WHEEL_PIXELS_TO_DOUBLE = 150;
const MARK_LABEL_ROOM = 60;

export class ChartAxis {
    #marks = html("div", { class: "axis", "aria-hidden": true });
    #graph;
    #store;
    #data;

    /**
     * @param {Graph} graph
     * @param {Store} store
     * @param {Data} data
     */
    constructor(graph, store, data) {
        this.#graph = graph;
        this.#store = store;
        this.#data = data;
        /** The axis and the graph together. */
        this.element = html("div", { class: "flame" }, this.#marks, graph.element);
        const { band } = new Drag(this.element, {
            // A finger scrolls, and the scroll bar lies past the width.
            accepts: (event) =>
                Boolean(graph.scene?.ruler) && event.pointerType !== "touch" && graph.xOf(event) <= graph.width,
            xOf: (event) => graph.xOf(event),
            width: () => graph.width,
            finish(ends) {
                const ruler = graph.scene?.ruler;
                if (ruler) store.go(ruler.choose(draggedRange(ruler.shown, graph.width, ends)));
            },
        });
        band.style.marginLeft = `${data.geometry.margin}px`;
        this.element.append(band);
        this.element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
        new ResizeObserver(() => this.update()).observe(graph.element);
    }

    update() {
        const { chart, ruler } = this.#graph.scene ?? {};
        if (!chart?.timed || !ruler) return this.#marks.replaceChildren();
        const { width } = this.#graph;
        const { margin } = this.#data.geometry;
        const marks = axisMarks(ruler.shown, Math.floor(width / PIXELS_PER_MARK)).map(({ position, label }) => {
            const mark = html("span", {}, position * width + MARK_LABEL_ROOM <= width + margin && label);
            mark.style.left = `${margin + position * width}px`;
            return mark;
        });
        setChildren(this.#marks, ...marks, ...this.#markers(ruler.shown));
    }

    /**
     * The overview has their names, but in a range they no longer stand beneath those.
     * @param {Range} range
     */
    #markers([from, to]) {
        const { width } = this.#graph;
        const inView = this.#data.markers.filter(([time]) => time >= from && time < to);
        const xOf = (/** @type {number} */ time) => ((time - from) / (to - from)) * width;
        return inView.map(([time, text], i) => {
            const line = html("div", { class: "marker" }, this.#store.state.range.length > 0 && html("b", {}, text));
            line.style.left = `${this.#data.geometry.margin + xOf(time)}px`;
            line.style.maxWidth = `${xOf(inView[i + 1]?.[0] ?? to) - xOf(time)}px`;
            return line;
        });
    }

    /** @param {WheelEvent} event */
    #wheel(event) {
        const { scene, width } = this.#graph;
        const zooms = event.ctrlKey || event.metaKey;
        const moves = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
        if (!scene?.ruler || !(zooms || moves)) return;
        event.preventDefault();
        this.#store.glide(
            zooms
                ? moveAlong(
                      scene.ruler,
                      2 ** (event.deltaY / WHEEL_PIXELS_TO_DOUBLE),
                      this.#graph.xOf(event) / width,
                      0,
                  )
                : moveAlong(scene.ruler, 1, 0, (event.deltaX || event.deltaY) / width),
        );
    }
}
