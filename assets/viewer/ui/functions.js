// The Functions view: the table, beside the chosen function's callers and callees.
import { neighbourLists } from "../scene/callers.js";
import { Listing } from "./listing.js";
import { NeighbourLists } from "./lists.js";
import { button, html, setAttributes } from "./dom.js";
import { Graph } from "./graph.js";
import { remember } from "../data/remember.js";
import { scenesAround } from "../scene/scene.js";
import { FunctionTable } from "./table.js";

/** @import { GraphListener } from "./graph.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Store } from "./store.js" */

export class FunctionsView {
    #name = html("h2");
    #switches;
    #graphs;
    #lists;
    #listing;
    #around;
    #profile;
    #store;

    /**
     * @param {Profile} profile
     * @param {Store} store
     * @param {{point: GraphListener["point"], open: (frame: number) => void}} actions
     */
    constructor(profile, store, { point, open }) {
        /** @type {GraphListener} */
        const listener = { point, choose: ({ frame }) => open(frame) };
        this.#profile = profile;
        this.#store = store;
        this.table = new FunctionTable(profile, store);
        this.callers = new Graph(profile, "Callers", listener);
        this.callees = new Graph(profile, "Callees", listener);
        this.#lists = new NeighbourLists(profile, open);
        this.#listing = profile.data.source?.embedded ? new Listing(profile, store, open) : null;
        this.#graphs = html(
            "div",
            { class: "graphs" },
            html("h2", {}, "Callers"),
            this.callers.element,
            this.callees.element,
            html("h2", {}, "Callees"),
        );
        this.#switches = ["Lists", "Graphs"].map((label, i) => button({}, () => store.set({ graphs: i === 1 }), label));
        this.#around = html(
            "div",
            { class: "around" },
            html("div", { class: "chosen" }, this.#name, html("div", { class: "segments" }, ...this.#switches)),
            this.#lists.element,
            this.#graphs,
            this.#listing && this.#listing.element,
        );
        this.element = html("div", { class: "functions" }, this.table.element, this.#around);
    }

    /** @param {Uint8Array | null} marked */
    update(marked) {
        const { state } = this.#store;
        this.table.update(marked);
        const { chosen } = this.table;
        this.#around.style.visibility = chosen < 0 ? "hidden" : "";
        if (chosen < 0) return;
        this.#name.textContent = this.#profile.frames[chosen].name;
        this.#switches.forEach((element, i) => setAttributes(element, { "aria-pressed": i === Number(state.graphs) }));
        this.#lists.element.hidden = state.graphs;
        this.#graphs.hidden = !state.graphs;
        this.#listing?.show({ frame: chosen });
        const settings = [this.#profile.sums(state), state.metric];
        if (!state.graphs) return this.#lists.show(this.#listsFor(chosen, ...settings), state.metric);
        // The search narrows the table. Fading the graphs too would hide what one came to read.
        const scenes = this.#scenesFor(chosen, ...settings, state.heaviest);
        this.callers.show(scenes.callers, null);
        this.callees.show(scenes.callees, null);
    }

    #listsFor = remember((/** @type {number} */ frame, /** @type {unknown[]} */ ..._settings) =>
        neighbourLists(this.#profile, this.#store.state, frame),
    );

    #scenesFor = remember((/** @type {number} */ frame, /** @type {unknown[]} */ ..._settings) =>
        scenesAround(this.#profile, this.#store.state, frame),
    );
}
