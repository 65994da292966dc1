// The top functions and the chosen frame's source, in the room that the graph leaves.
import { remember } from "../data/remember.js";
import { topFunctions } from "../scene/listing.js";
import { extraDigits, figureCell, nameCell } from "./cells.js";
import { button, html, isRepeatClick, setAttributes, setChildren } from "./dom.js";
import { Listing } from "./listing.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { Pick } from "../scene/listing.js" */
/** @import { Store } from "./store.js" */

const LOWEST_PANEL = 120;
/** As in viewer.css. */
const NARROW_VIEWER = 760;

export class Panel {
    #titles = html("div", { class: "caption" });
    #rows = html("div", { class: "lines" });
    #top = html("section", { class: "top", "aria-label": "Top functions" }, this.#titles, this.#rows);
    /** @type {Pick | null} */
    #pick = null;
    #room = { width: 0, height: 0 };
    #content;
    #listing;
    #profile;
    #store;
    #choose;

    /**
     * @param {Profile} profile
     * @param {Store} store
     * @param {(frame: number) => void} choose
     */
    constructor(profile, store, choose) {
        this.#profile = profile;
        this.#store = store;
        this.#choose = choose;
        this.#listing = new Listing(profile, store, choose);
        this.#content = html("div", { hidden: "" }, this.#top, this.#listing.element);
        this.element = html("div", { class: "panel" }, this.#content);
        new ResizeObserver(([{ contentRect }]) => {
            this.#room = contentRect;
            this.#draw();
        }).observe(this.element);
    }

    /** @param {Pick | null} pick With none, it shows the top function. */
    update(pick) {
        const { source, view } = this.#store.state;
        this.#pick = pick;
        this.element.hidden = view === "functions";
        this.element.classList.toggle("asked", source);
        this.#draw();
    }

    /** Nothing is summed for a panel that has no room. */
    #draw() {
        const profile = this.#profile;
        const { state } = this.#store;
        const { width, height } = this.#room;
        const fits = state.source ? height > 0 : height >= LOWEST_PANEL && width > NARROW_VIEWER;
        this.#content.hidden = !fits || this.element.hidden;
        this.element.parentElement?.classList.toggle("with-panel", fits && !state.source);
        if (this.#content.hidden) return;
        this.#top.classList.toggle("alone", !this.#hasSpans());
        const { frames, rows } = this.#drawTop(profile.sums(state), state.metric, profile.marked(state), width);
        const pick = this.#pick ?? { frame: frames.find((frame) => profile.sources().quotes(frame)) ?? frames[0] };
        rows.forEach((row, i) => setAttributes(row, { "aria-current": frames[i] === pick.frame }));
        this.#listing.element.hidden = !this.#hasSpans() || pick.frame === undefined;
        if (!this.#listing.element.hidden) this.#listing.show(pick);
    }

    #hasSpans = remember(() => this.#profile.frames.some(({ source }) => source));

    #drawTop = remember((/** @type {unknown[]} */ ..._settings) => {
        const { state } = this.#store;
        const { fields, frames } = topFunctions(this.#profile, state);
        this.#content.style.setProperty("--extra", String(extraDigits(this.#profile.subject(state))));
        const heading = html("b", { class: "name" }, "Top functions");
        setChildren(this.#titles, heading, ...fields.map(({ kind, title }) => html("div", { class: kind }, title)));
        const width = heading.clientWidth;
        const rows = frames.map((frame) =>
            button(
                { class: "line" },
                (event) => isRepeatClick(event) || this.#choose(frame),
                nameCell(this.#profile.framesIn(state.metric), frame, width),
                ...fields.map((field) => figureCell(field, frame)),
            ),
        );
        setChildren(this.#rows, ...rows, rows.length === 0 && html("p", { class: "unquoted" }, "No function to list."));
        return { frames, rows };
    });
}
