// All that is known of one metric: the columns that were sent, and the tracks that give others.
import { remember } from "./remember.js";
import { costsWithin, decodeTrack, extentOf, nearestTo, pointsOf, snapToBins } from "./track.js";

/** @import { Data, Metric } from "./contract.js" */
/** @import { Column, ColumnPair } from "./subject.js" */
/** @import { Range, Track } from "./track.js" */

/**
 * What the reader has picked on the overview. With none of it, the columns are those that were sent.
 * @typedef {object} Choice
 * @property {number[]} range A start and an end, or empty for the whole run.
 * @property {number} at The position that the shown census or run is nearest to, or -1.
 * @property {number} from The same for the one that it is compared with.
 */

export class Recording {
    #data;

    /**
     * @param {Data} data
     * @param {Metric} metric
     * @param {Float64Array[]} owns By packed column.
     * @param {Track[]} [tracks] In place of those that were sent.
     */
    constructor(data, metric, owns, tracks) {
        this.#data = data;
        this.tracks = remember(
            () => tracks ?? data.tracks.filter((sent) => sent.metric === metric.id).map(decodeTrack),
        );
        this.metric = metric;
        this.kind = metric.overview?.kind;
        /** @type {(base: boolean) => Column} */
        const sentColumn = (base) => {
            const index = data.columns.findIndex((sent) => data.metrics[sent.metric] === metric && sent.base === base);
            const { exact = true, position = -1, fixes = [] } = data.columns[index] ?? {};
            return {
                metric,
                own: owns[index] ?? new Float64Array(data.nodeCount),
                fixes,
                exact,
                position,
                range: null,
            };
        };
        /** @type {ColumnPair} */
        this.sent = { shown: sentColumn(false), base: data.start.compares ? sentColumn(true) : null };
    }

    /** Runs take one unit each. */
    extent = remember(
        /** @returns {Range} */ () => (this.kind === "runs" ? [0, this.#data.runs.length] : extentOf(this.tracks())),
    );

    /** Only of a level or of runs. */
    points = remember(() => pointsOf(this.tracks()[0]));

    /** Whether its costs follow one another in each track. Many threads may wait at once. */
    hasOrder = remember(
        () =>
            (this.kind ?? "flow") === "flow" &&
            this.tracks().length > 0 &&
            this.tracks().every(({ start, end }) => start.every((time, i) => i === 0 || time >= end[i - 1])),
    );

    /**
     * @param {Choice} choice
     * @returns {ColumnPair}
     */
    columns({ range: [start, end], at, from }) {
        const { kind, sent } = this;
        if (kind === "flow" && end) return { shown: this.#within(this.snap([start, end])), base: null };
        if (!kind || kind === "flow") return sent;
        if (at < 0 && from < 0) return kind === "level" && end ? { shown: this.#peak([start, end]), base: null } : sent;
        const { positions } = this.points();
        const [shown, base] = [at < 0 ? sent.shown.position : at, from].map((wanted) => nearestTo(positions, wanted));
        const isSent = positions[shown] === sent.shown.position;
        if (from < 0 || base === shown) return { shown: isSent ? sent.shown : this.#at(shown), base: null };
        // A track may have fewer stacks than a column that was sent, which must not pass for a change.
        return isSent && positions[base] === sent.base?.position
            ? sent
            : { shown: this.#at(shown), base: this.#at(base) };
    }

    /** @param {Range} range */
    snap(range) {
        return snapToBins(this.tracks()[0], range, this.extent());
    }

    /** @returns {Column} */
    #empty() {
        return { ...this.sent.shown, own: new Float64Array(this.#data.nodeCount), fixes: [], position: -1 };
    }

    /** @param {Range} range */
    #within(range) {
        const column = { ...this.#empty(), range };
        for (const track of this.tracks()) addByNode(column.own, track.node, costsWithin(track, range));
        return column;
    }

    /** @param {number} point */
    #at(point) {
        const { positions, edges } = this.points();
        const [{ node, cost }] = this.tracks();
        const column = { ...this.#empty(), position: positions[point] };
        addByNode(column.own, node.subarray(edges[point]), cost.subarray(edges[point], edges[point + 1]));
        return column;
    }

    /**
     * The largest census in a range.
     * @param {Range} range
     */
    #peak(range) {
        const { positions, totals } = this.points();
        const sizes = totals.map((total, i) => (positions[i] >= range[0] && positions[i] < range[1] ? total : -1));
        const most = Math.max(...sizes);
        return { ...(most < 0 ? this.#empty() : this.#at(sizes.indexOf(most))), range };
    }
}

/**
 * @param {Float64Array} own
 * @param {Int32Array} nodes
 * @param {Float64Array} costs
 */
function addByNode(own, nodes, costs) {
    for (let i = 0; i < costs.length; i++) own[nodes[i]] += costs[i];
}
