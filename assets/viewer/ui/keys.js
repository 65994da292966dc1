// The keyboard, and the help that lists it. Both come from one table.
import { canHideLibraries } from "../data/libraries.js";
import { widened } from "../scene/state.js";
import { button, html } from "./dom.js";

/** @import { App } from "./app.js" */

/** @typedef {[keys: string[], meaning: string, run: (key: string, shift: boolean) => void]} Shortcut */

/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", Escape: "Esc" };

/**
 * The shortcuts that this profile has a use for.
 * @param {App} app
 * @returns {Shortcut[]}
 */
export function shortcutsOf(app) {
    const {
        store,
        profile: {
            data: { metrics, markers },
            runtime,
        },
    } = app;
    const chooseMetric = (/** @type {string} */ key) => {
        const next = metrics.findIndex(({ id }) => id === store.state.metric) + 1;
        store.set({ metric: metrics[key === "m" ? next % metrics.length : Number(key) - 1].id });
    };
    const isTimed = metrics.some(({ overview }) => overview);
    const hasPhases = markers.length > 0 && metrics.some(({ overview }) => overview?.kind === "flow");
    /** @type {(Shortcut | false | null)[]} */
    const all = [
        [
            ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
            "Move between frames",
            (key, shift) =>
                app.step(
                    Number(key === "ArrowRight") - Number(key === "ArrowLeft"),
                    Number(key === "ArrowUp") - Number(key === "ArrowDown"),
                    shift,
                ),
        ],
        [["Enter"], "Zoom to the frame", () => app.activeGraph?.choose()],
        [["Escape"], "Go back", () => store.undo()],
        [["0"], "Reset the zoom or the range", () => store.go(widened(store.state) ?? {})],
        isTimed && [["o"], "Overview: ← → choose, Shift widens", () => app.overview.focus()],
        [["+", "-"], "Zoom the range or the chart", (key) => app.zoomBy(key === "+" ? 0.5 : 2)],
        [["[", "]"], isTimed ? "Earlier, later" : "Move along the chart", (key) => app.moveBy(key === "]" ? 1 : -1)],
        hasPhases && [["p", "P"], "Next, previous phase", (key) => app.overview.stepPhase(key === "p" ? 1 : -1)],
        [["/"], "Search", () => app.focusSearch()],
        [["n", "N"], "Next, previous match", (key) => app.stepMatch(key === "n" ? 1 : -1)],
        [["y"], "Copy the source position", () => app.details.copySource()],
        metrics.length > 1 && [
            ["m", ...metrics.slice(0, 9).map((_, index) => String(index + 1))],
            "Switch metric",
            chooseMetric,
        ],
        [["c"], "Chart", () => store.go({ view: "chart" })],
        [["g"], "Graph", () => store.go({ view: "normal" })],
        [["r"], "Reverse", () => store.go({ view: store.state.view === "reverse" ? "normal" : "reverse" })],
        [["f"], "Functions, callers and callees", () => app.openFunction()],
        [["i"], "Icicle", () => store.toggle("icicle")],
        [["h"], "Heaviest first", () => store.toggle("heaviest")],
        runtime.includes(1) && [["x"], "Hide runtime", () => store.toggle("hide")],
        canHideLibraries(app.profile.data) && [["l"], "Hide libraries", () => store.toggle("mine")],
        Boolean(app.profile.data.source?.embedded) && [["s"], "Make room for the source", () => app.toggleSource()],
        [["?"], "This help", () => app.help.toggle()],
    ];
    return /** @type {Shortcut[]} */ (all.filter(Boolean));
}

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(app, { key, target, ctrlKey, metaKey, altKey, shiftKey }) {
    // Some layouts type [ and ] with AltGr, which reports both Ctrl and Alt.
    if (metaKey || ctrlKey !== altKey) return key === "f" && !altKey ? () => app.focusSearch() : undefined;
    // The help has one control, so Tab stays on it.
    if (app.help.isOpen && key === "Tab") return () => app.help.focus();
    if (app.help.isOpen) return key === "Escape" || key === "?" ? () => app.help.toggle() : undefined;
    if (target === app.controls.search) {
        if (key === "Enter") return () => app.stepMatch(shiftKey ? -1 : 1);
        if (key === "ArrowDown") return () => app.focusContent();
        return key === "Escape" ? () => app.leaveSearch() : undefined;
    }
    if (key === "Enter" && target instanceof Element && target.closest("button, a.link")) return undefined;
    // On most layouts, + is = with Shift.
    const meant = key === "=" ? "+" : key;
    const shortcut = shortcutsOf(app).find(([keys]) => keys.includes(meant));
    return shortcut && (() => shortcut[2](meant, shiftKey));
}

/**
 * @param {App} app
 * @param {KeyboardEvent} event
 */
export function handleKey(app, event) {
    const action = event.isComposing ? undefined : actionFor(app, event);
    if (!action) return;
    event.preventDefault();
    action();
}

export class Help {
    #close = button({ class: "link" }, () => this.toggle(), "Close");
    #onClose;

    /**
     * @param {Shortcut[]} shortcuts
     * @param {boolean} withOverview
     * @param {() => void} onClose
     */
    constructor(shortcuts, withOverview, onClose) {
        this.#onClose = onClose;
        this.element = html(
            "div",
            { class: "help", hidden: "" },
            html(
                "div",
                { role: "dialog", "aria-modal": true, "aria-label": "Help" },
                html("div", { class: "help-title" }, html("h2", {}, "Reading the graph"), this.#close),
                html(
                    "p",
                    {},
                    "In Graph, a box is a function, resting on its caller. Its width is its cost, callees included; ",
                    "the part with nothing on it is its own. Reverse starts from each function's own cost, ",
                    "and stacks its callers on it. Click a box to zoom.",
                    " In Chart, drag across a stretch or use Ctrl+wheel to zoom, and Shift+wheel to move;",
                    " grey bands are calls too short to draw.",
                    withOverview &&
                        " On the overview, drag for a range or a comparison, and click for a phase, a census or a run.",
                ),
                html(
                    "dl",
                    {},
                    ...shortcuts.map(([keys, meaning]) =>
                        html(
                            "div",
                            {},
                            html("dt", {}, ...keys.map((key) => html("kbd", {}, KEY_CAPS[key] ?? key))),
                            html("dd", {}, meaning),
                        ),
                    ),
                ),
            ),
        );
        this.element.addEventListener("click", (event) => event.target === this.element && this.toggle());
    }

    get isOpen() {
        return !this.element.hidden;
    }

    focus() {
        this.#close.focus();
    }

    toggle() {
        this.element.hidden = this.isOpen;
        if (this.isOpen) this.focus();
        else this.#onClose();
    }
}
