// The Functions view: the table, beside the chosen function's callers and callees.
import { html } from "./dom.js";
import { Graph } from "./graph.js";
import { remember } from "../data/remember.js";
import { scenesAround } from "../scene/scene.js";
import { FunctionTable } from "./table.js";

/** @import { GraphListener } from "./graph.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Store } from "./store.js" */

export class FunctionsView {
    #around;
    #profile;
    #scenes;
    #store;

    /**
     * @param {Profile} profile
     * @param {Store} store
     * @param {GraphListener["point"]} point
     */
    constructor(profile, store, point) {
        /** @type {GraphListener} */
        const listener = { point, choose: ({ frame }) => store.go({ function: frame }) };
        this.#profile = profile;
        this.#store = store;
        this.#scenes = remember((/** @type {number} */ frame, /** @type {unknown[]} */ ..._settings) =>
            scenesAround(profile, store.state, frame),
        );
        this.table = new FunctionTable(profile, store);
        this.callers = new Graph(profile, "Callers", listener);
        this.callees = new Graph(profile, "Callees", listener);
        this.#around = html(
            "div",
            { class: "around" },
            html("h2", {}, "Callers"),
            this.callers.element,
            this.callees.element,
            html("h2", {}, "Callees"),
        );
        this.element = html("div", { class: "functions" }, this.table.element, this.#around);
    }

    /** @param {Uint8Array | null} marked */
    update(marked) {
        const { state } = this.#store;
        this.table.update(marked);
        this.#around.style.visibility = this.table.chosen < 0 ? "hidden" : "";
        if (this.table.chosen < 0) return;
        // The search narrows the table. Fading the graphs too would hide what one came to read.
        const scenes = this.#scenes(this.table.chosen, this.#profile.sums(state), state.metric, state.heaviest);
        this.callers.show(scenes.callers, null);
        this.callees.show(scenes.callees, null);
    }
}
