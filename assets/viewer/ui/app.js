// Puts the parts together. Every change goes through the store, and `render` shows the result.
import { Controls } from "./controls.js";
import { Details } from "./details.js";
import { html, setChildren } from "./dom.js";
import { groupDigits } from "../scene/format.js";
import { FunctionsView } from "./functions.js";
import { Graph } from "./graph.js";
import { Heading } from "./heading.js";
import { Help, shortcutsOf } from "./keys.js";
import { remember } from "../data/remember.js";
import { chartScene } from "../scene/chart.js";
import { leadOf } from "../scene/choice.js";
import { nearestCaller } from "../scene/listing.js";
import { Panel } from "./panel.js";
import { Overview } from "./overview.js";
import { moveAlong, timeRuler } from "../scene/ruler.js";
import { graphScene } from "../scene/scene.js";
import { NO_CHOICE, NO_HIGHLIGHT } from "../scene/state.js";
import { Store } from "./store.js";
import {
    caveatOn,
    describeBranch,
    describeFunction,
    matchSummary,
    whyUnmatched,
    zoomRemark,
} from "../scene/description.js";
import { ChartAxis } from "./axis.js";

/** @import { Box } from "../scene/layout.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Scene } from "../scene/scene.js" */

export class App {
    /** The branch in the details panel, if it is not a whole function. @type {Box["branch"] | null} */
    #described = null;
    #zoomRemark = html("p", { class: "remark", role: "status" });
    #heading;
    #functions;
    #panel;

    /**
     * @param {Profile} profile
     * @param {boolean} ownsUrl
     */
    constructor(profile, ownsUrl) {
        const { data } = profile;
        const point = this.#point.bind(this);
        this.profile = profile;
        this.store = new Store(profile, ownsUrl, () => this.render());
        this.graph = new Graph(profile, "Flame graph. Arrow keys move, Enter zooms, ? lists all keys.", {
            point,
            choose: (branch, scene) => this.store.go(scene.zoomTo(branch)),
        });
        this.axis = new ChartAxis(this.graph, this.store, data);
        this.details = new Details(profile, {
            openFunction: () => this.openFunction(),
            toggleSource: () => this.toggleSource(),
        });
        this.#panel = new Panel(profile, this.store, (frame) => this.#reveal(frame));
        this.controls = new Controls(profile, this.store, {
            stepMatch: (step) => this.stepMatch(step),
            toggleHelp: () => this.help.toggle(),
        });
        /** @type {Help} */
        this.help = new Help(
            shortcutsOf(this),
            data.metrics.some(({ overview }) => overview),
            () => this.focusContent(),
        );
        this.#heading = new Heading(profile, this.controls.status, () => this.store.go(NO_CHOICE));
        this.overview = new Overview(profile, this.store, this.details);
        this.#functions = new FunctionsView(profile, this.store, { point, open: (frame) => this.openFunction(frame) });
        this.element = html(
            "div",
            { class: data.diff.negated ? "viewer negated" : "viewer", tabindex: -1 },
            this.#heading.element,
            this.controls.element,
            this.overview.element,
            this.controls.scale,
            this.#zoomRemark,
            this.axis.element,
            this.#functions.element,
            this.details.element,
            this.#panel.element,
            this.details.tooltip,
            this.details.spoken,
            this.help.element,
        );
    }

    render() {
        this.profile.chooseStacks(this.store.state);
        const inTable = this.#inTable;
        const scene = this.#scene;
        const hadFocus = this.element.contains(document.activeElement);
        this.axis.element.hidden = inTable;
        this.#functions.element.hidden = !inTable;
        this.element.classList.toggle("in-table", inTable);
        this.element.classList.toggle("diff", scene.subject.base !== null);
        this.details.tooltip.hidden = true;
        this.overview.update(this.#marked);
        this.#heading.update(this.store.state, this.#lead, this.overview.hint);
        setChildren(this.#zoomRemark, inTable ? "" : zoomRemark(this.profile, scene));
        this.#updateControls();
        if (inTable) {
            this.#functions.update(this.#marked);
        } else {
            this.graph.show(scene, this.#marked);
            this.axis.update();
        }
        this.details.offerSource(this.store.state.source);
        this.#describe(this.graph);
        this.#updatePanel();
        // Hiding the focused element would leave an inline viewer deaf to keys.
        const focused = document.activeElement;
        if (hadFocus && (!this.element.contains(focused) || focused?.closest("[hidden]"))) this.focusContent();
    }

    /** The graph that keys act on, if any is on show. */
    get activeGraph() {
        const { callers, callees } = this.#functions;
        if (!this.#inTable) return this.graph;
        if (!this.store.state.graphs) return null;
        return document.activeElement === callers.element ? callers : callees;
    }

    /**
     * An arrow key.
     * @param {number} right
     * @param {number} up
     * @param {boolean} shift
     */
    step(right, up, shift) {
        const graph = this.activeGraph;
        if (right && this.overview.takesArrows(document.activeElement === graph?.element))
            return this.overview.step(right, shift);
        if (document.activeElement !== graph?.element) this.focusContent();
        if (graph && document.activeElement === graph.element) return graph.step(right, up);
        this.#functions.table.step(-up);
        this.details.echo(null);
    }

    /** @param {number} factor Above 1 zooms out of the chart or the range. */
    zoomBy(factor) {
        const recording = this.profile.recording(this.store.state.metric);
        const ruler = this.#scene.ruler ?? (recording.kind === "flow" && timeRuler(recording, this.store.state));
        if (ruler) this.store.glide(moveAlong(ruler, factor, 0.5, 0));
    }

    /** @param {number} step 1 or -1, along a zoomed chart or else along the overview. */
    moveBy(step) {
        const { ruler, zoomed } = this.#scene;
        if (ruler && zoomed) this.store.glide(moveAlong(ruler, 1, 0, step / 4));
        else this.overview.step(step, false);
    }

    /** @param {number} step 1 for the next match, -1 for the previous. */
    stepMatch(step) {
        if (this.#inTable) return this.#functions.table.step(step);
        const tour = this.#tour;
        const matches = tour.list();
        if (!matches?.count) return;
        const next = tour.index < 0 ? matches.first + Math.min(step, 0) : tour.index + step;
        tour.index = (next + matches.count) % matches.count;
        const branch = matches.at(tour.index);
        this.store.glide(this.#scene.zoomToShow(branch));
        this.graph.select(branch);
        this.#updateControls();
    }

    /**
     * Opens the table at a function, by default the one described. A search that leaves it out is dropped.
     * @param {number} [frame]
     */
    openFunction(frame = this.#described?.frame ?? this.#functions.table.chosen) {
        const chosen = frame === this.profile.root.frame ? -1 : frame;
        const isLeftOut = this.#marked?.[chosen] === 0;
        this.store.go({ view: "functions", function: chosen, ...(isLeftOut && NO_HIGHLIGHT) });
    }

    /** The graph loses room, which must not hide the frame whose source was asked for. */
    toggleSource() {
        this.store.toggle("source");
        if (!this.#inTable && this.graph.cursor) this.graph.select(this.graph.cursor.branch);
    }

    focusSearch() {
        this.controls.search.focus();
        this.controls.search.select();
    }

    leaveSearch() {
        this.store.set({ search: "" });
        this.focusContent();
    }

    focusContent() {
        (this.#inTable ? this.#functions.table : this.graph).element.focus({ preventScroll: true });
    }

    get #inTable() {
        return this.store.state.view === "functions";
    }

    get #sums() {
        return this.profile.sums(this.store.state);
    }

    get #marked() {
        return this.profile.marked(this.store.state);
    }

    get #lead() {
        const {
            profile,
            store: { state },
        } = this;
        return leadOf(profile.data, profile.recording(state.metric), profile.subject(state).columns, state);
    }

    #sceneFor = remember((/** @type {unknown[]} */ ..._settings) =>
        (this.store.state.view === "chart" ? chartScene : graphScene)(this.profile, this.store.state),
    );

    /** @returns {Scene} */
    get #scene() {
        const { view, metric, icicle, heaviest, zoom } = this.store.state;
        return this.#sceneFor(this.#sums, view, metric, icicle, heaviest, zoom.join());
    }

    #tourFor = remember((/** @type {Uint8Array | null} */ marked, /** @type {unknown[]} */ ..._settings) => ({
        index: -1,
        list: remember(() => marked && this.#scene.listMatches(marked)),
    }));

    /** The visit to each match in turn. It outlasts zooming, and its list waits for the first step. */
    get #tour() {
        const { view, metric } = this.store.state;
        return this.#tourFor(this.#marked, this.#scene.chart ?? this.#sums, view, metric);
    }

    #updateControls() {
        const zoomed = this.#inTable ? null : this.#scene.zoomed;
        const marked = this.#marked;
        const summary = marked && matchSummary(this.#scene, zoomed, marked);
        // The table also lists functions that have no cost.
        const found = Boolean(summary || (this.#inTable && marked?.includes(1)));
        const { index, list } = this.#tour;
        const matches = index >= 0 && list();
        this.controls.update({
            isComparison: this.#scene.subject.base !== null,
            matched: marked
                ? (summary ?? whyUnmatched(this.profile, this.store.state, this.#scene.subject.metric))
                : "",
            position: matches ? `${index + 1} of ${groupDigits(matches.count)}${matches.more ? "+" : ""}` : "",
            canStep: found,
            zoomed: !this.#inTable && this.store.state.zoom.length > 0,
            hasKey: this.overview.colorsFrames,
        });
    }

    /**
     * @param {Graph} graph
     * @param {MouseEvent | null} pointer
     */
    #point(graph, pointer) {
        const branch = (graph.hovered ?? graph.cursor)?.branch;
        if (branch !== this.#described) this.#describe(graph);
        if (!pointer) this.#updatePanel();
        this.details.echo(graph.hovered && pointer);
    }

    /** The panel follows the cursor or the zoom, and not the pointer, which must cross other frames to reach it. */
    #updatePanel() {
        const branch = this.#inTable ? null : (this.graph.cursor?.branch ?? this.#scene.home);
        this.#panel.update(branch?.depth ? { frame: branch.frame, branch } : null);
    }

    /**
     * Puts the cursor on a function's heaviest box, or on its first call in a chart.
     * @param {number} frame
     */
    #reveal(frame) {
        const matches = this.#scene.listMatches(Uint8Array.from(this.profile.frames, (_, i) => Number(i === frame)));
        if (!matches.count) return this.openFunction(frame);
        const branch = matches.at(matches.first);
        this.store.go(this.#scene.zoomToShow(branch));
        this.graph.select(branch);
    }

    /**
     * Describes what is pointed at in a graph, or else the zoomed frame or the table's chosen row.
     * @param {Graph} graph
     */
    #describe(graph) {
        const { state } = this.store;
        const { scene, hovered, cursor, element } = graph;
        const hasSpan = (/** @type {number} */ frame) => this.profile.frames[frame].source !== "";
        const context = (/** @type {number} */ frame, /** @type {Box["branch"] | undefined} */ branch = undefined) => ({
            isOpen: !branch,
            caller:
                hasSpan(frame) || frame === this.profile.root.frame
                    ? null
                    : nearestCaller(this.profile, state, { frame, branch }, hasSpan),
            isPart: this.#lead.isChosen,
            caveat: caveatOn(this.profile, state, frame),
        });
        const box = this.#inTable
            ? graph !== this.graph && (hovered ?? (document.activeElement === element && cursor))
            : (hovered ?? cursor);
        this.#described = box ? box.branch : null;
        if (this.#inTable && !box) {
            const { chosen } = this.#functions.table;
            const frame = chosen < 0 ? this.profile.root.frame : chosen;
            const description = describeFunction(this.#sums.functions(), state.metric, frame);
            this.details.show(description, context(frame));
        } else if (scene) {
            /** @type {Box["branch"]} */
            const branch = (this.#described ??= scene.home);
            this.details.show(describeBranch(scene, branch, this.profile.root.frame), context(branch.frame, branch));
        }
    }
}
