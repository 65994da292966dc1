// Holds the state, and the trail of places that Esc and Back return along.
import { zoomAcrossLibraries } from "../scene/scene.js";
import { NO_HIGHLIGHT, changeState, fromFragment, openingState, placeOf, toFragment, widened } from "../scene/state.js";
import { BrowserHistory } from "./history.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { Place, State } from "../scene/state.js" */

// Browsers refuse a flood of history updates, which a wheel would cause.
const GESTURE_PAUSE_MS = 250;

export class Store {
    /** @type {Place[]} */
    #trail;
    /** The timer that runs while a gesture lasts, or 0. */
    #gesture = 0;
    #profile;
    #data;
    #history;
    #onChange;

    /**
     * @param {Profile} profile
     * @param {boolean} ownsUrl False inline in a page, whose address is not ours to change.
     * @param {() => void} onChange
     */
    constructor(profile, ownsUrl, onChange) {
        const { data } = profile;
        this.#profile = profile;
        this.#data = data;
        this.#onChange = onChange;
        this.state = ownsUrl ? fromFragment(data, location.hash.slice(1)) : openingState(data);
        this.#history = ownsUrl ? new BrowserHistory((trail) => this.#followUrl(trail)) : null;
        this.#trail = this.#history?.openingTrail ?? [];
    }

    /**
     * Changes a setting.
     * @param {Partial<State>} change
     */
    set(change) {
        this.#apply(change);
        this.#writeUrl();
    }

    /** @param {"icicle" | "heaviest" | "hide" | "mine" | "source"} key */
    toggle(key) {
        const change = { [key]: !this.state[key] };
        if (key !== "mine") return this.set(change);
        this.go({ ...change, zoom: zoomAcrossLibraries(this.#profile, { ...this.state, ...change }) });
    }

    /**
     * Goes somewhere that Back and Esc return from.
     * @param {Partial<State>} change
     */
    go(change) {
        const next = changeState(this.state, change);
        if (toFragment(this.#data, next) === toFragment(this.#data, this.state)) return;
        this.#trail = [...this.#trail, placeOf(this.state)];
        this.set(change);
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
            this.#writeUrl();
        }, GESTURE_PAUSE_MS);
    }

    /** Undoes the last `go`. With none left, drops the zoom, then the overview's choice, and then the highlight. */
    undo() {
        const last = this.#trail.at(-1);
        this.#trail = this.#trail.slice(0, -1);
        this.set(last ?? widened(this.state) ?? NO_HIGHLIGHT);
    }

    /** @param {Partial<State>} change */
    #apply(change) {
        this.state = changeState(this.state, change);
        this.#onChange();
    }

    /**
     * Back and Forward change the place and keep the settings. A typed address changes both.
     * @param {Place[] | undefined} trail
     */
    #followUrl(trail) {
        const linked = fromFragment(this.#data, location.hash.slice(1));
        this.#trail = trail ?? [...this.#trail, placeOf(this.state)];
        this.set(trail ? placeOf(linked) : linked);
    }

    #writeUrl() {
        const [trail, state] = [this.#trail, this.state];
        this.#history?.follow(trail, (depth) => toFragment(this.#data, changeState(state, trail[depth] ?? {})));
    }
}
