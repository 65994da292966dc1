// The toolbar, the legend, and the status of search and zoom.
import { button, html, icon, setAttributes, setChildren, swatch } from "./dom.js";
import { canHideLibraries, isOfLibraries } from "../data/libraries.js";
import { VIEWS } from "../scene/state.js";

/** @import { Child } from "./dom.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { State } from "../scene/state.js" */
/** @import { Store } from "./store.js" */

/** @type {Record<string, [label: string, hint: string]>} */
const VIEW_WORDS = {
    chart: ["Chart", "Calls in the order they were recorded (c)"],
    normal: ["Graph", "Stacks merged from the root (g)"],
    reverse: ["Reverse", "Stacks merged from the leaves (r)"],
    functions: ["Functions", "A table of functions, with callers and callees (f)"],
};

/** @param {string[]} colors From most shrunk to most grown. */
function changeScale(colors) {
    return html(
        "div",
        { class: "legend scale" },
        "Shrank",
        html("span", {}, ...colors.map(swatch)),
        "Grew",
        html("span", { class: "swatch gone" }),
        "Gone, at its old width",
    );
}

export class Controls {
    search = html("input", {
        type: "search",
        placeholder: "Search",
        "aria-label": "Search names, modules and source paths",
        title: "Part of a name, or a regular expression over names, modules and source paths (/)",
        spellcheck: false,
        autocomplete: "off",
    });
    /** Each brings one button in line with the state. @type {((state: State) => void)[]} */
    #refreshers = [];
    #matched = html("span", { class: "matched", role: "status" });
    #position = html("span", { class: "position" });
    #legend;
    #stepper;
    #reset;
    #store;

    /**
     * @param {Profile} profile
     * @param {Store} store
     * @param {{stepMatch: (step: number) => void, toggleHelp: () => void}} actions
     */
    constructor(profile, store, { stepMatch, toggleHelp }) {
        this.#store = store;
        this.search.addEventListener("input", () => store.set({ search: this.search.value }));
        this.#reset = button(
            { class: "link", title: "Show everything again (0)" },
            () => store.go({ zoom: [] }),
            "Reset zoom",
        );
        this.#stepper = html(
            "span",
            { class: "stepper" },
            this.#position,
            button(
                { "aria-label": "Previous match", title: "Previous match (Shift+Enter)" },
                () => stepMatch(-1),
                icon("M10 4 6 8l4 4"),
            ),
            button(
                { "aria-label": "Next match", title: "Next match (Enter)" },
                () => stepMatch(1),
                icon("m6 4 4 4-4 4"),
            ),
        );
        this.#legend = this.#legendOf(profile);
        /** Stands beneath the overview, which must not move when a drag makes a comparison. */
        this.scale = changeScale(profile.data.diff.colors);
        this.element = html(
            "div",
            { class: "controls" },
            html(
                "div",
                { class: "toolbar" },
                ...this.#switches(profile),
                html(
                    "div",
                    { class: "search" },
                    icon("M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8L14 14"),
                    this.search,
                    this.#stepper,
                ),
                button({ class: "ask", "aria-label": "Help", title: "Keys and help (?)" }, toggleHelp, "?"),
            ),
            this.#legend,
        );
        /** Stands beside the title, where coming and going moves nothing else. */
        this.status = html("div", { class: "status" }, this.#matched, this.#reset);
    }

    /**
     * @param {{matched: string, position: string, canStep: boolean, zoomed: boolean,
     *     isComparison: boolean, hasKey: boolean}} status
     */
    update({ matched, position, canStep, zoomed, isComparison, hasKey }) {
        const { state } = this.#store;
        for (const refresh of this.#refreshers) refresh(state);
        if (this.search.value !== state.search) this.search.value = state.search;
        setChildren(this.#matched, matched);
        setChildren(this.#position, position);
        this.#stepper.hidden = !canStep;
        this.#reset.hidden = !zoomed;
        this.#legend.hidden = isComparison || hasKey;
        this.scale.hidden = !isComparison;
    }

    /**
     * @param {string} title
     * @param {(state: State) => boolean} isOn
     * @param {() => void} onClick
     * @param {...Child} children
     */
    #pressable(title, isOn, onClick, ...children) {
        const element = button({ title }, onClick, ...children);
        this.#refreshers.push((state) => setAttributes(element, { "aria-pressed": isOn(state) }));
        return element;
    }

    /**
     * @param {"icicle" | "heaviest" | "hide" | "mine"} key
     * @param {string} label
     * @param {string} hint
     * @param {string} [uselessIn] A view that it does nothing to.
     */
    #toggle(key, label, hint, uselessIn) {
        const store = this.#store;
        const element = this.#pressable(
            hint,
            (state) => state[key],
            () => store.toggle(key),
            label,
        );
        this.#refreshers.push((state) => (element.disabled = state.view === uselessIn));
        return element;
    }

    /** @param {Profile} profile */
    #switches({ data, runtime }) {
        const store = this.#store;
        const views = VIEWS.map((view) =>
            this.#pressable(
                VIEW_WORDS[view][1],
                (state) => state.view === view,
                () => store.go({ view }),
                VIEW_WORDS[view][0],
            ),
        );
        const metrics = data.metrics.map(({ id, title }, index) =>
            this.#pressable(
                `${title} (${index + 1})`,
                (state) => state.metric === id,
                () => store.set({ metric: id }),
                title,
            ),
        );
        return [
            html("div", { class: "segments", role: "group", "aria-label": "View" }, ...views),
            metrics.length > 1 && html("div", { class: "segments", role: "group", "aria-label": "Metric" }, ...metrics),
            html(
                "div",
                { class: "toggles" },
                this.#toggle("icicle", "Icicle", "Put the root on top (i)", "functions"),
                this.#toggle("heaviest", "Heaviest first", "Order siblings by cost instead of by name (h)", "chart"),
                runtime.includes(1) &&
                    this.#toggle("hide", "Hide runtime", "Hide GC, idle time and profiling overhead (x)"),
                canHideLibraries(data) &&
                    this.#toggle("mine", "Hide libraries", "Give their cost to your nearest caller (l)"),
            ),
        ];
    }

    /** @param {Profile} profile */
    #legendOf({ data }) {
        const store = this.#store;
        const entries = data.legend.map(({ name, color }, index) => {
            const element = this.#pressable(
                `Highlight ${name}`,
                (state) => state.legend === index,
                () => store.set({ legend: store.state.legend === index ? -1 : index }),
                swatch(color),
                name,
            );
            this.#refreshers.push((state) => (element.disabled = state.mine && isOfLibraries(data, index)));
            return element;
        });
        return html("div", { class: "legend", role: "group", "aria-label": "Legend" }, ...entries);
    }
}
