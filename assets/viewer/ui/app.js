// Puts the parts together. Every change goes through the store, and `render` shows the result.
import { Controls } from "./controls.js";
import { Details } from "./details.js";
import { html } from "./dom.js";
import { groupDigits } from "../scene/format.js";
import { FunctionsView } from "./functions.js";
import { Graph } from "./graph.js";
import { Heading } from "./heading.js";
import { Help, shortcutsOf } from "./keys.js";
import { remember } from "../data/remember.js";
import { mainScene } from "../scene/scene.js";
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

/** @import { Branch } from "../data/branches.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { Scene } from "../scene/scene.js" */

export class App {
    /** The branch in the details panel, if it is not a whole function. @type {Branch | null} */
    #described = null;
    #heading;
    #functions;
    #flame;

    /**
     * @param {Profile} profile
     * @param {boolean} ownsUrl
     */
    constructor(profile, ownsUrl) {
        const { data } = profile;
        const point = this.#point.bind(this);
        this.profile = profile;
        this.store = new Store(data, ownsUrl, () => this.render());
        this.graph = new Graph(profile, "Flame graph. Arrow keys move, Enter zooms, ? lists all keys.", {
            point,
            choose: (branch, scene) => this.store.go({ zoom: scene.zoomTo(branch) }),
        });
        this.axis = new ChartAxis(this.graph, this.store, data.geometry.margin);
        this.details = new Details(profile, () => this.openFunction());
        this.controls = new Controls(profile, this.store, {
            stepMatch: (step) => this.stepMatch(step),
            toggleHelp: () => this.help.toggle(),
        });
        /** @type {Help} */
        this.help = new Help(shortcutsOf(this), data.chart !== null, () => this.focusContent());
        this.#heading = new Heading(data, this.controls.status);
        this.#functions = new FunctionsView(profile, this.store, { point, open: (frame) => this.openFunction(frame) });
        this.#flame = html("div", { class: "flame" }, this.axis.element, this.graph.element);
        this.element = html(
            "div",
            { class: data.diff?.negated ? "viewer negated" : "viewer", tabindex: -1 },
            this.#heading.element,
            this.controls.element,
            this.#flame,
            this.#functions.element,
            this.details.element,
            this.details.tooltip,
            this.details.spoken,
            this.help.element,
        );
    }

    render() {
        const inTable = this.#inTable;
        const scene = this.#scene;
        const hadFocus = this.element.contains(document.activeElement);
        this.#flame.hidden = inTable;
        this.#functions.element.hidden = !inTable;
        this.element.classList.toggle("in-table", inTable);
        this.element.classList.toggle("diff", scene.subject.base !== null);
        this.details.tooltip.hidden = true;
        this.#heading.update(this.store.state, scene.subject, inTable ? "" : zoomRemark(this.profile, scene));
        this.#updateControls();
        if (inTable) {
            this.#functions.update(this.#marked);
        } else {
            this.graph.show(scene, this.#marked);
            this.axis.update();
        }
        this.#describe(this.graph);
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
     */
    step(right, up) {
        const graph = this.activeGraph;
        if (document.activeElement !== graph?.element) this.focusContent();
        if (graph && document.activeElement === graph.element) return graph.step(right, up);
        this.#functions.table.step(-up);
        this.details.echo(null);
    }

    /** @param {number} step 1 for the next match, -1 for the previous. */
    stepMatch(step) {
        if (this.#inTable) return this.#functions.table.step(step);
        const tour = this.#tour;
        const matches = tour.list();
        if (!matches?.count) return;
        tour.index = (Math.max(tour.index + step, -1) + matches.count) % matches.count;
        const branch = matches.at(tour.index);
        this.store.glide({ zoom: this.#scene.zoomToShow(branch) });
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
        this.store.go({ view: "functions", function: chosen, ...(isLeftOut && { search: "", legend: -1 }) });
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
        return this.profile.marked(this.store.state.search, this.store.state.legend);
    }

    #sceneFor = remember((/** @type {unknown[]} */ ..._settings) => mainScene(this.profile, this.store.state));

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
        return this.#tourFor(this.#marked, this.#sums, view, metric);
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
            zoomed: zoomed !== null,
        });
    }

    /**
     * @param {Graph} graph
     * @param {MouseEvent | null} pointer
     */
    #point(graph, pointer) {
        const branch = (graph.hovered ?? graph.cursor)?.branch;
        if (branch !== this.#described) this.#describe(graph);
        this.details.echo(graph.hovered && pointer);
    }

    /**
     * Describes what is pointed at in a graph, or else the zoomed frame or the table's chosen row.
     * @param {Graph} graph
     */
    #describe(graph) {
        const { state } = this.store;
        const { scene, hovered, cursor, element } = graph;
        const box = this.#inTable
            ? graph !== this.graph && (hovered ?? (document.activeElement === element && cursor))
            : (hovered ?? cursor);
        this.#described = box ? box.branch : null;
        if (this.#inTable && !box) {
            const { chosen } = this.#functions.table;
            const frame = chosen < 0 ? this.profile.root.frame : chosen;
            const description = describeFunction(this.#sums.functions(), state.metric, frame);
            this.details.show(description, true, caveatOn(this.profile, state, frame));
        } else if (scene) {
            const branch = (this.#described ??= scene.home);
            this.details.show(
                describeBranch(scene, branch, this.profile.root.frame),
                false,
                caveatOn(this.profile, state, branch.frame),
            );
        }
    }
}
