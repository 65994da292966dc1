// Holds the state, remembers zooms for Esc, and keeps the address bar in step.
import { changeState, fromFragment, openingState, toFragment } from "../scene/state.js";

/** @import { Data } from "../data/contract.js" */
/** @import { State } from "../scene/state.js" */

// Browsers refuse a flood of history updates, which a wheel would cause.
const GESTURE_PAUSE_MS = 250;

export class Store {
    /** @type {State[]} */
    #earlier = [];
    /** The timer that runs while a gesture lasts, or 0. */
    #gesture = 0;
    #data;
    #ownsUrl;
    #onChange;

    /**
     * @param {Data} data
     * @param {boolean} ownsUrl False inline in a page, whose address is not ours to change.
     * @param {() => void} onChange
     */
    constructor(data, ownsUrl, onChange) {
        this.#data = data;
        this.#ownsUrl = ownsUrl;
        this.#onChange = onChange;
        this.state = ownsUrl ? fromFragment(data, location.hash.slice(1)) : openingState(data);
        if (ownsUrl) addEventListener("hashchange", () => this.#followUrl());
    }

    /**
     * Changes a setting.
     * @param {Partial<State>} change
     */
    set(change) {
        this.#apply(change);
        this.#writeUrl("replaceState");
    }

    /** @param {"icicle" | "heaviest" | "hide"} key */
    toggle(key) {
        this.set({ [key]: !this.state[key] });
    }

    /**
     * A chart has one metric, so choosing another leaves it, and that can be undone.
     * @param {string} metric
     */
    chooseMetric(metric) {
        if (this.state.view === "chart") this.go({ metric });
        else this.set({ metric });
    }

    /**
     * Goes somewhere that Back and Esc return from.
     * @param {Partial<State>} change
     */
    go(change) {
        const next = changeState(this.#data, this.state, change);
        if (toFragment(this.#data, next) === toFragment(this.#data, this.state)) return;
        this.#earlier.push(this.state);
        this.#apply(change);
        this.#writeUrl("pushState");
    }

    /**
     * One of many small moves that count as a single `go`.
     * @param {Partial<State>} change
     */
    glide(change) {
        if (this.#gesture) this.#apply(change);
        else this.go(change);
        clearTimeout(this.#gesture);
        this.#gesture = setTimeout(() => {
            this.#gesture = 0;
            this.#writeUrl("replaceState");
        }, GESTURE_PAUSE_MS);
    }

    /** Undoes the last `go`. With none left, drops the zoom, and then the highlight. */
    undo() {
        const last = this.#earlier.pop();
        if (last) this.set({ view: last.view, zoom: last.zoom, function: last.function });
        else this.set(this.state.zoom.length > 0 ? { zoom: [] } : { search: "", legend: -1 });
    }

    /** @param {Partial<State>} change */
    #apply(change) {
        this.state = changeState(this.#data, this.state, change);
        this.#onChange();
    }

    #followUrl() {
        // After Back or Forward the browser's history is the one to trust.
        this.#earlier = [];
        this.#apply(fromFragment(this.#data, location.hash.slice(1)));
    }

    /** @param {"pushState" | "replaceState"} method */
    #writeUrl(method) {
        if (!this.#ownsUrl) return;
        const url = new URL(location.href);
        url.hash = toFragment(this.#data, this.state);
        history[method](null, "", url);
    }
}
