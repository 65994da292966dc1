// Keeps the browser's history equal to the viewer's trail, so that Back and Esc are one thing.
// An entry holds the trail that leads to it, which also lets the trail outlast a reload.

/** @import { Place } from "../scene/state.js" */

// A browser forgets its oldest entries, and then ignores a request to go back to one.
const TRAVEL_LIMIT_MS = 1000;

/** @returns {Place[] | undefined} */
function trailOfEntry() {
    return history.state?.trail;
}

export class BrowserHistory {
    /** Frames share one history with their page, so going back might move another of them. */
    #addsEntries = window === top;
    /** A move back that has been asked for and has not yet happened. @type {{depth: number, timer: number} | null} */
    #travel = null;
    /** @type {{trail: Place[], fragmentAt: (depth: number) => string}} */
    #wanted = { trail: [], fragmentAt: () => "" };

    /** @param {(trail: Place[] | undefined) => void} onMove With no trail, the reader has typed an address. */
    constructor(onMove) {
        this.openingTrail = trailOfEntry() ?? [];
        history.replaceState({ trail: this.openingTrail }, "");
        addEventListener("popstate", () => {
            const isOurs = this.#travel !== null && this.#travel.depth === trailOfEntry()?.length;
            this.#endTravel();
            if (isOurs) this.#catchUp();
            else onMove(trailOfEntry());
        });
    }

    /**
     * @param {Place[]} trail
     * @param {(depth: number) => string} fragmentAt The present is at the trail's length.
     */
    follow(trail, fragmentAt) {
        this.#wanted = { trail, fragmentAt };
        if (!this.#travel) this.#catchUp();
    }

    #catchUp() {
        const wanted = this.#wanted.trail.length;
        const depth = this.#addsEntries ? (trailOfEntry()?.length ?? wanted) : wanted;
        if (depth > wanted) return this.#goBack(depth - wanted);
        this.#write("replaceState", depth);
        for (let next = depth + 1; next <= wanted; next++) this.#write("pushState", next);
    }

    /** @param {number} steps */
    #goBack(steps) {
        const giveUp = () => {
            this.#endTravel();
            this.#write("replaceState", this.#wanted.trail.length);
        };
        this.#travel = { depth: this.#wanted.trail.length, timer: setTimeout(giveUp, TRAVEL_LIMIT_MS) };
        history.go(-steps);
    }

    #endTravel() {
        clearTimeout(this.#travel?.timer);
        this.#travel = null;
    }

    /**
     * @param {"pushState" | "replaceState"} method
     * @param {number} depth
     */
    #write(method, depth) {
        const url = new URL(location.href);
        url.hash = this.#wanted.fragmentAt(depth);
        history[method]({ trail: this.#wanted.trail.slice(0, depth) }, "", url);
    }
}
