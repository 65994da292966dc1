// The overview's key: its bands in the order of the stack, each with its cost in the graph below.
import { subjectOf } from "../data/subject.js";
import { formatChange, formatCost } from "../scene/format.js";
import { fitLabel } from "../scene/label.js";
import { SMALL_CELL_WIDTH } from "../scene/overview.js";
import { trendOf } from "./cells.js";
import { button, html, setChildren, swatch } from "./dom.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { Costs } from "../data/tree.js" */
/** @import { OverviewLayout, Plot } from "../scene/overview.js" */
/** @import { Store } from "./store.js" */

const KEY_GAP = 6;
/** For the swatch, the figure and the gaps. */
const KEY_ROW_EXTRAS = 108;

export class Key {
    element = html("div", { class: "key", role: "group", "aria-label": "Key" });
    #profile;
    #store;

    /**
     * @param {Profile} profile
     * @param {Store} store
     */
    constructor(profile, store) {
        this.#profile = profile;
        this.#store = store;
    }

    /**
     * @param {OverviewLayout} layout
     * @param {Plot} narrowed
     */
    update(layout, narrowed) {
        const { element } = this;
        const { keyWidth, bottom, plots } = layout;
        element.hidden = !layout.recording.metric.overview?.byFunction;
        if (element.hidden) return;
        element.classList.toggle("beside", keyWidth > 0);
        const place = `top:${plots[0].y}px;width:${keyWidth - KEY_GAP}px;height:${bottom - plots[0].y}px`;
        element.style.cssText = keyWidth ? place : "";
        const focused = [...element.children].indexOf(/** @type {Element} */ (document.activeElement));
        setChildren(element, ...this.#rows(layout, narrowed).reverse());
        /** @type {HTMLElement | undefined} */ (element.children[focused])?.focus();
    }

    /**
     * @param {OverviewLayout} layout
     * @param {Plot} narrowed
     */
    #rows({ plots: [{ bands, series }], bandOfFrame, keyWidth }, narrowed) {
        const { state } = this.#store;
        const { shown, base, notation } = subjectOf(this.#profile.sums(state).functions(), state.metric);
        const byBand = (/** @type {Costs} */ { own }) => {
            const costs = new Float64Array(bands.length);
            own.forEach((cost, frame) => (costs[bandOfFrame[frame]] += cost));
            return costs;
        };
        const [after, before] = [byBand(shown), base && byBand(base)];
        const cells = keyWidth ? Math.floor((keyWidth - KEY_ROW_EXTRAS) / SMALL_CELL_WIDTH) : Infinity;
        return bands.map(({ name, color, frame }, index) => {
            if (!series.values[index].some(Boolean)) return null;
            const change = before && after[index] - before[index];
            const figure =
                change === null ? formatCost(notation.shown, after[index]) : formatChange(notation.change, change);
            const parts = [
                swatch(color),
                html("span", { class: "label" }, fitLabel(name, cells)),
                html("small", {}, html("span", { class: trendOf(change ?? 0) }, figure)),
            ];
            const look = { class: narrowed.series.values[index].some(Boolean) ? null : "absent" };
            if (frame === undefined) return html("div", look, ...parts);
            const press = () => this.#store.set({ band: state.band === frame ? -1 : frame });
            return button(
                { ...look, title: `Highlight ${name}`, "aria-pressed": state.band === frame },
                press,
                ...parts,
            );
        });
    }
}
