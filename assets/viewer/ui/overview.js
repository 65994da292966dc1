// The overview above the graph, on which the reader picks a moment or a stretch. It serves flows,
// levels and runs alike; scene/choice.js says what each gesture means.
import { remember } from "../data/remember.js";
import { bandAt, clickOn, dragOn, phaseAt, stepOn, stepPhase } from "../scene/choice.js";
import { OverviewLayout, hasOverview } from "../scene/overview.js";
import { html, pointIn, setAttributes, setChildren, svg } from "./dom.js";
import { Drag } from "./drag.js";
import { Key } from "./key.js";
import { outsideOf, paintChoice, paintLabels, paintStrip, stretchOf } from "./strips.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { Recording } from "../data/recording.js" */
/** @import { Plot } from "../scene/overview.js" */
/** @import { Details } from "./details.js" */
/** @import { Store } from "./store.js" */

/** In a low window, the first strip gives way to the graph. */
const SHARE_OF_WINDOW = 0.19;
const LOWEST_STRIP = 72;

const GESTURES = {
    flow: "Drag across the overview to choose a range",
    level: "Click for a census, or drag to compare two",
    runs: "Click for a run, or drag to compare two",
};

export class Overview {
    /** @type {OverviewLayout | null} */
    #layout = null;
    /** As drawn, with the first narrowed. @type {Plot[]} */
    #plots = [];
    /** @type {Uint8Array | null} */
    #marked = null;
    #drawing = svg("g", { class: "drawing" });
    #veil = svg("path", { class: "veil", "fill-rule": "evenodd" });
    #labels = svg("g");
    #choice = svg("g");
    #pointed = svg("path", { class: "pointed" });
    #canvas = svg("svg", { "aria-hidden": true }, this.#drawing, this.#veil, this.#labels, this.#choice, this.#pointed);
    #strips = html(
        "div",
        {
            class: "strips",
            tabindex: 0,
            role: "application",
            "aria-label": "Overview. Left and right arrows choose; Shift widens.",
        },
        this.#canvas,
    );
    #key;
    #profile;
    #store;
    #details;

    /**
     * @param {Profile} profile
     * @param {Store} store
     * @param {Details} details
     */
    constructor(profile, store, details) {
        this.#profile = profile;
        this.#store = store;
        this.#details = details;
        this.#key = new Key(profile, store);
        this.element = html("div", { class: "overview" }, this.#strips, this.#key.element);
        const { band } = new Drag(this.#strips, {
            accepts: () => true,
            xOf: (event) => pointIn(this.#strips, event).x,
            width: () => this.#layout?.width ?? 0,
            finish: (ends) => this.#layout && store.go(dragOn(this.#layout, ends)),
        });
        this.#strips.append(band);
        this.#strips.addEventListener("click", (event) => this.#click(event));
        this.#strips.addEventListener("mousemove", (event) => this.#point(event.buttons ? null : event));
        this.#strips.addEventListener("mouseleave", () => this.#point(null));
        // Drawing changes the height, which an observer must not do in its own turn.
        const follow = () => this.#layout && requestAnimationFrame(() => this.update(this.#marked));
        new ResizeObserver(follow).observe(this.element);
        addEventListener("resize", follow);
    }

    /** What can be done with it, or "" if there is none. */
    get hint() {
        return this.#layout ? GESTURES[this.#layout.kind] : "";
    }

    /** Whether its key explains the frames' colours. */
    get colorsFrames() {
        return Boolean(this.#layout?.recording.metric.overview?.colorsFrames);
    }

    /** @param {Uint8Array | null} marked */
    update(marked) {
        const profile = this.#profile;
        const { state } = this.#store;
        const recording = profile.recording(state.metric);
        this.#marked = marked;
        this.#layout = null;
        this.element.hidden = !hasOverview(profile, recording);
        if (this.element.hidden) return;
        const width = Math.max(this.element.offsetWidth - 2 * profile.data.geometry.margin, 1);
        const tallest = Math.max(Math.round(innerHeight * SHARE_OF_WINDOW), LOWEST_STRIP);
        const layout = (this.#layout = this.#layOut(recording, width, tallest, state.hide));
        const zoom = state.view === "normal" || state.view === "reverse" ? state.zoom : [];
        this.#plots = this.#draw(layout, marked, zoom.length > 0 && state.view === "reverse", zoom.join());
        const { columns } = profile.subject(state);
        this.#veil.setAttribute("d", outsideOf(layout, columns));
        setChildren(this.#choice, ...paintChoice(layout, this.#plots[0], columns));
        this.#pointed.removeAttribute("d");
        this.#key.update(layout, this.#plots[0]);
    }

    focus() {
        this.#strips.focus();
    }

    /**
     * Censuses and runs have the left and right arrows unless a graph has the focus.
     * @param {boolean} graphHasFocus
     */
    takesArrows(graphHasFocus) {
        if (!this.#layout) return false;
        return document.activeElement === this.#strips || (this.#layout.kind !== "flow" && !graphHasFocus);
    }

    /**
     * @param {number} step 1 or -1.
     * @param {boolean} extend
     */
    step(step, extend) {
        const { state } = this.#store;
        const { columns } = this.#profile.subject(state);
        if (this.#layout) this.#store.glide(stepOn(this.#layout, state, columns, { step, extend }));
    }

    /** @param {number} step 1 or -1. */
    stepPhase(step) {
        if (this.#layout) this.#store.go(stepPhase(this.#layout, this.#store.state, step));
    }

    #layOut = remember(
        /** @type {(recording: Recording, width: number, tallest: number, hide: boolean) => OverviewLayout} */
        (recording, width, tallest, hide) => new OverviewLayout(this.#profile, recording, { width, tallest, hide }),
    );

    #draw = remember(
        /** @type {(layout: OverviewLayout, marked: Uint8Array | null, fromLeaves: boolean, zoom: string) => Plot[]} */
        (layout, marked, fromLeaves, zoom) => {
            const { width, height } = layout;
            const path = zoom ? zoom.split(",").map(Number) : [];
            const plots = [layout.narrowed(marked, path, fromLeaves), ...layout.plots.slice(1)];
            setAttributes(this.#canvas, { width, height });
            this.#strips.style.cssText = `width:${width}px;height:${height}px`;
            setChildren(this.#drawing, ...plots.map((plot) => paintStrip(layout, plot)));
            setChildren(this.#labels, ...paintLabels(layout, plots, this.#profile.data));
            return plots;
        },
    );

    /**
     * The markers' names and the axis count as the first strip.
     * @param {number} y
     */
    #plotAt(y) {
        return this.#plots.find((plot) => y >= plot.y && y < plot.y + plot.height) ?? this.#plots[0];
    }

    /** @param {MouseEvent} event */
    #click(event) {
        const { x, y } = pointIn(this.#strips, event);
        if (!this.#layout || event.defaultPrevented) return;
        this.#store.go(clickOn(this.#layout, this.#store.state, this.#plotAt(y), x));
    }

    /**
     * Names the band, and outlines what a click would choose.
     * @param {MouseEvent | null} event
     */
    #point(event) {
        const layout = this.#layout;
        this.#details.tooltip.hidden = true;
        this.#pointed.removeAttribute("d");
        if (!event || !layout) return;
        const pointer = pointIn(this.#strips, event);
        const [main, plot] = [this.#plots[0], this.#plotAt(pointer.y)];
        const other = plot !== main && plot.metric;
        const phase = !other && phaseAt(layout, pointer.x);
        const position = main.series.positions[layout.pointAt(main, pointer.x)];
        if (!other) this.#pointed.setAttribute("d", stretchOf(layout, phase ? phase.range : [position, position]));
        const click = other
            ? `Click to show ${other.title}`
            : phase && phase.name && `Click for “${phase.name}”, or drag`;
        this.#details.tip(event, ...bandAt(layout, plot, pointer, this.#profile.data), click || this.hint);
    }
}
