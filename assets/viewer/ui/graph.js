// One scrolling flame graph. It draws only the rows in view, and finds what is under the pointer
// from the layout, so thin boxes answer as well as wide ones.
import { html, isRepeatClick, pointIn, setAttributes, svg } from "./dom.js";
import { boxAcross, boxAt, boxBeside, boxOf } from "../scene/layout.js";
import { measureFontWidth, outlineOf, paintRows } from "./paint.js";

/** @import { Box, Layout } from "../scene/layout.js" */
/** @import { Brush } from "./paint.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Scene } from "../scene/scene.js" */

/**
 * @typedef {object} GraphListener
 * @property {(graph: Graph, pointer: MouseEvent | null) => void} point The pointer or the cursor has moved.
 * @property {(branch: Box["branch"], scene: Scene) => void} choose A click, or Enter.
 */

const SPARE_ROWS = 5;
/** After a zoom, ancestors take at most this share of the height; the rest are a scroll away. */
const ANCESTORS_SHARE = 0.4;

export class Graph {
    /** @type {Scene | null} */
    scene = null;
    /** @type {Box | null} */
    hovered = null;
    /** The keyboard's place. @type {Box | null} */
    cursor = null;
    /** @type {Layout} */
    #layout = { rows: [], deepen() {}, homeRow: 0 };
    /** @type {Uint8Array | null} */
    #marked = null;
    /** @type {Brush | null} */
    #brush = null;
    /** Where the mouse rests, until a key or a zoom takes over. @type {MouseEvent | null} */
    #pointer = null;
    #drawn = { first: 0, end: 0 };
    #width = 0;
    #mostRows = 0;
    /** The stacks that those rows were of. @type {Profile["tree"] | null} */
    #tree = null;
    #fontWidth = 0;
    #lanes = html("div", { "aria-hidden": true });
    #boxes = svg("g");
    #kin = svg("path", { class: "kin" });
    #halo = svg("path", { class: "halo" });
    #ring = svg("path", { class: "cursor" });
    #profile;
    #listener;

    /**
     * @param {Profile} profile
     * @param {string} name
     * @param {GraphListener} listener
     */
    constructor(profile, name, listener) {
        const { fontFamily, fontSize } = profile.data.geometry;
        this.#profile = profile;
        this.#listener = listener;
        this.canvas = svg(
            "svg",
            { class: "canvas", "font-family": fontFamily, "font-size": fontSize, "aria-hidden": true },
            this.#boxes,
            this.#kin,
            this.#halo,
            this.#ring,
        );
        this.sheet = html("div", { class: "sheet" }, this.canvas, this.#lanes);
        this.element = html(
            "div",
            { class: "graph", tabindex: 0, role: "application", "aria-label": name },
            this.sheet,
        );
        this.element.addEventListener("scroll", () => {
            this.#drawIfUncovered();
            if (this.#pointer) this.#hover(this.#pointer);
        });
        this.element.addEventListener("mousemove", (event) => this.#hover(event.buttons ? null : event));
        this.element.addEventListener("mouseleave", () => this.#hover(null));
        this.element.addEventListener("click", (event) => this.#click(event));
        new ResizeObserver(() => this.#resize()).observe(this.element);
    }

    /** The width between the margins. The scroll bar lies in the right margin. */
    get width() {
        return Math.max(this.element.offsetWidth - 2 * this.#profile.data.geometry.margin, 1);
    }

    /**
     * Pixels from the left margin.
     * @param {MouseEvent} event
     */
    xOf(event) {
        return pointIn(this.element, event).x - this.#profile.data.geometry.margin;
    }

    /**
     * @param {Scene} scene
     * @param {Uint8Array | null} marked
     */
    show(scene, marked) {
        if (scene === this.scene && marked === this.#marked) return this.#resize();
        const earlier = this.scene;
        this.scene = scene;
        this.#marked = marked;
        if (scene !== earlier) {
            this.element.classList.toggle("upward", scene.upward);
            // Lanes change their heights along a chart, which must not lose the one being read.
            const staysPut = scene.chart && scene.chart === earlier?.chart && scene.upward === earlier.upward;
            const lane = this.#laneBeingRead();
            const offset = this.#scrolled - this.#rootOfLane(lane);
            if (!scene.chart !== !earlier?.chart || this.#tree !== this.#profile.tree) this.#mostRows = 0;
            this.#tree = this.#profile.tree;
            this.#layOut();
            if (staysPut) this.#scrolled = this.#rootOfLane(lane) + offset;
            else this.#scrollHome();
            const { first, end } = this.#rowsInView(0);
            if (this.cursor && (this.cursor.row < first || this.cursor.row >= end)) this.cursor = null;
        }
        this.#draw();
    }

    /**
     * Puts the cursor on a branch and scrolls to it.
     * @param {Box["branch"]} branch
     */
    select(branch) {
        this.#deepen(branch.depth + 1);
        this.#moveCursor(boxOf(this.#layout, branch));
    }

    /**
     * Moves the cursor by an arrow key.
     * @param {number} right
     * @param {number} up
     */
    step(right, up) {
        const { cursor } = this;
        const layout = this.#layout;
        if (!cursor)
            return this.#moveCursor(layout.rows.slice(layout.homeRow).find((row) => row.length > 0)?.[0] ?? null);
        this.#deepen(cursor.row + 2);
        const outward = this.scene?.upward ? up : -up;
        this.#moveCursor(right ? boxBeside(layout, cursor, right) : boxAcross(layout, cursor, outward));
    }

    /** @param {Box | null} box */
    choose(box = this.cursor) {
        if (!box || !this.scene) return;
        this.cursor = box;
        this.#listener.choose(box.branch, this.scene);
        this.#outline();
        this.#listener.point(this, null);
    }

    #layOut() {
        if (!this.scene) return;
        if (this.width !== this.#width) this.#fontWidth = measureFontWidth(this.canvas, this.#profile.data.geometry);
        this.#width = this.width;
        this.#layout = this.scene.layOut(this.#width);
        this.hovered = this.#pointer = null;
        this.cursor = this.cursor && boxOf(this.#layout, this.cursor.branch);
        this.#deepen(this.#layout.homeRow + Math.ceil(innerHeight / this.#rowHeight) + SPARE_ROWS);
    }

    /** @param {number} rowCount */
    #deepen(rowCount) {
        this.#layout.deepen(rowCount);
        const { length } = this.#layout.rows;
        // The graph asks for room but never gives it back, so its root stays put while zooming.
        this.#mostRows = Math.max(this.#mostRows, length);
        this.sheet.style.height = `${length * this.#rowHeight}px`;
        this.element.style.height = `${this.#mostRows * this.#rowHeight}px`;
    }

    get #rowHeight() {
        return this.#profile.data.geometry.frameHeight;
    }

    /** How far the view is from the root's edge. An upward graph scrolls from the bottom. */
    get #scrolled() {
        return Math.abs(this.element.scrollTop);
    }

    set #scrolled(distance) {
        this.element.scrollTop = Math.max(distance, 0) * (this.scene?.upward ? -1 : 1);
    }

    #laneBeingRead() {
        const middle = (this.#scrolled + this.element.clientHeight / 2) / this.#rowHeight;
        const row = (this.hovered ?? this.cursor)?.row ?? middle;
        return this.#layout.lanes?.findIndex(({ end }) => row < end) ?? -1;
    }

    /** @param {number} lane */
    #rootOfLane(lane) {
        return (this.#layout.lanes?.[lane]?.first ?? 0) * this.#rowHeight;
    }

    #scrollHome() {
        const room = Math.floor((ANCESTORS_SHARE * this.element.clientHeight) / this.#rowHeight);
        this.#scrolled = (this.#layout.homeRow - room) * this.#rowHeight;
    }

    #resize() {
        if (this.element.offsetWidth === 0) return;
        if (this.width === this.#width) return this.#drawIfUncovered();
        this.#layOut();
        this.#draw();
    }

    /** @param {number} spare */
    #rowsInView(spare) {
        const top = this.#scrolled;
        const end = Math.ceil((top + this.element.clientHeight) / this.#rowHeight) + spare;
        this.#deepen(end + SPARE_ROWS);
        return {
            first: Math.max(Math.floor(top / this.#rowHeight) - spare, 0),
            end: Math.min(end, this.#layout.rows.length),
        };
    }

    #drawIfUncovered() {
        const { first, end } = this.#rowsInView(0);
        if (first < this.#drawn.first || end > this.#drawn.end) this.#draw();
    }

    #draw() {
        if (!this.scene) return;
        const { upward, subject } = this.scene;
        const { first, end } = (this.#drawn = this.#rowsInView(SPARE_ROWS));
        const height = this.#rowHeight;
        const topOf = (/** @type {number} */ row) => (upward ? end - 1 - row : row - first) * height;
        const frames = this.#profile.framesIn(subject.metric.id);
        this.#brush = {
            profile: this.#profile,
            frames,
            subject,
            marked: this.#marked,
            topOf,
            fontWidth: this.#fontWidth,
        };
        setAttributes(this.canvas, { width: this.element.offsetWidth, height: Math.max(end - first, 0) * height });
        this.canvas.style.inset = upward ? `auto auto ${first * height}px 0` : `${first * height}px auto auto 0`;
        this.#boxes.replaceChildren(paintRows(this.#brush, this.#layout, first, end));
        this.#nameLanes(upward);
        this.#outline();
    }

    /**
     * Each name sticks to the top of the view for as long as its lane is there.
     * @param {boolean} upward
     */
    #nameLanes(upward) {
        const lanes = this.#layout.lanes ?? [];
        const inView = lanes.filter(
            ({ name, first, end }) => name && end > this.#drawn.first && first < this.#drawn.end,
        );
        const elements = inView.map(({ name, first, end }) => {
            const element = html("div", { class: "lane" }, html("span", { class: "lane-name" }, name));
            element.style[upward ? "bottom" : "top"] = `${first * this.#rowHeight}px`;
            element.style.height = `${(end - first) * this.#rowHeight}px`;
            element.style.lineHeight = `${this.#rowHeight - 2}px`;
            return element;
        });
        this.#lanes.replaceChildren(...elements);
    }

    /** Marks the cursor, and every box of the function pointed at. */
    #outline() {
        const brush = this.#brush;
        if (!brush) return;
        const frame = (this.hovered ?? this.cursor)?.branch.frame;
        const kin = this.#layout.rows
            .slice(this.#drawn.first, this.#drawn.end)
            .flatMap((row) => row.filter((box) => box.branch.frame === frame));
        this.#kin.setAttribute("d", kin.map((box) => outlineOf(brush, box)).join(""));
        for (const path of [this.#halo, this.#ring])
            path.setAttribute("d", this.cursor ? outlineOf(brush, this.cursor) : "");
    }

    /** @param {Box | null} box */
    #moveCursor(box) {
        if (!box) return;
        this.cursor = box;
        this.hovered = this.#pointer = null;
        const nearest = (box.row - 1) * this.#rowHeight;
        const farthest = (box.row + 2) * this.#rowHeight - this.element.clientHeight;
        this.#scrolled = Math.min(Math.max(this.#scrolled, farthest), nearest);
        this.#drawIfUncovered();
        this.#outline();
        this.#listener.point(this, null);
    }

    /** @param {MouseEvent} event */
    #boxUnder(event) {
        const { y } = pointIn(this.sheet, event);
        const distance = this.scene?.upward ? this.sheet.offsetHeight - y - 1 : y;
        return boxAt(this.#layout, Math.floor(distance / this.#rowHeight), this.xOf(event));
    }

    /** @param {MouseEvent | null} event */
    #hover(event) {
        this.#pointer = event;
        const box = event && this.#boxUnder(event);
        if (box !== this.hovered) {
            this.hovered = box;
            this.#outline();
        }
        this.#listener.point(this, event);
    }

    /** @param {MouseEvent} event */
    #click(event) {
        // With a modifier, a frame that --nameattr made a link is followed as one.
        if (event.ctrlKey || event.metaKey || event.defaultPrevented) return;
        event.preventDefault();
        if (!isRepeatClick(event)) this.choose(this.#boxUnder(event));
    }
}
