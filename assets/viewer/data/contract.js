// The contract with src/render/viewer_data.c: the JSON in the picture's <script class="data">.
//
// Packed text is a sequence of unsigned integers in the alphabet A-Za-z0-9+/ (0..63). The low five
// bits of a character are data, least significant group first; bit 32 says that another follows.

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {string} subtitle May be empty.
 * @property {string} indexLink The page of the batch that it belongs to. May be empty.
 * @property {string} nameType What a frame is called, such as "Function:".
 * @property {string[]} notices Remarks on all metrics that stay in view: estimates, truncation.
 * @property {[string, string] | null} background The user's top and bottom colours, which rule out dark mode.
 * @property {Geometry} geometry
 * @property {Opening} start
 * @property {Metric[]} metrics Only those with cost.
 * @property {{colors: string[], negated: boolean}} diff Nine colours, from most shrunk to most grown.
 * @property {{name: string, color: string}[]} legend
 * @property {[module: string, file: string][]} places
 * @property {PackedFrame[]} frames In name order, so a frame's index is its sort key.
 * @property {Record<number, Attributes>} [attributes] By frame, from --nameattr.
 * @property {import("./source.js").Source | null} [source]
 * @property {PackedColumn[]} columns At most 28.
 * @property {number} nodeCount
 * @property {string} nodes The trie in preorder, packed; node 0 is the root, `all`. Each node is its
 *     shape (bit 0: has children, bit 1: has a later sibling, bit 2+c: column c is not zero), its
 *     frame, and its own cost in each such column.
 * @property {PackedTrack[]} tracks
 * @property {[time: number, text: string][]} markers In order. Among runs, a time is a run's index.
 * @property {[time: number, bytes: number][]} heapSizes In order: what the runtime holds, live or not.
 * @property {string[]} runs Their names, oldest first.
 * @property {string} clock What the times are, such as "elapsed time".
 */

/**
 * @typedef {object} Opening What the command line asked for.
 * @property {string} metric
 * @property {"normal" | "reverse" | "chart"} view
 * @property {boolean} inverted
 * @property {boolean} compares Whether each metric has a base column, though one with no cost is not sent.
 * @property {boolean} reversedChart Whether a chart's stacks are turned leaf first.
 */

/**
 * @typedef {object} Geometry Lengths are pixels.
 * @property {number} width
 * @property {number} margin
 * @property {number} frameHeight
 * @property {string} fontFamily
 * @property {number} fontSize
 * @property {number} fontWidth A character's width as a share of fontSize.
 * @property {number} minWidth A narrower box is left out, with everything that stands on it.
 * @property {number} minPercent Replaces minWidth when above 0.
 * @property {Record<"markerHeight" | "flowHeight" | "keyedHeight" | "companionHeight" | "stripGap" | "axisHeight"
 *     | "sliceWidth", number>} overview As in src/layout/overview.h.
 */

/**
 * @typedef {object} Metric
 * @property {string} id As --metric takes it.
 * @property {string} title
 * @property {string} caveat What its total leaves out; may be empty.
 * @property {string} unit The plural name of a count.
 * @property {"time" | "bytes" | "count"} quantity
 * @property {number} amount Nanoseconds or bytes per stored count.
 * @property {number} decimals A stored count is the true one times 10^decimals.
 * @property {number} factor Multiplies every count shown; 0 means none.
 * @property {number} whole The user's --total in stored counts, or 0.
 * @property {string} finding What the heading leads with, true of the columns that were sent; may be empty.
 * @property {string[]} notices Those that are true of this metric alone.
 * @property {OverviewStyle | null} overview Null if it has no tracks with times or runs.
 */

/**
 * A stack belongs to the band of its last frame. Bands are listed from the bottom up.
 * @typedef {object} OverviewStyle
 * @property {"flow" | "level" | "runs"} kind
 * @property {boolean} colorsFrames Whether frames take their bands' colours, in place of the legend's.
 * @property {boolean} byFunction If so, each band has a `frame`, and the first is all other frames.
 *     If not, the bands are the legend's entries, then frames with none, then GC, then idle time.
 * @property {Band[]} bands
 * @property {string} companion The metric for a small strip beneath; may be empty.
 * @property {Band[]} companionBands For small strips: the program, GC and idle time.
 */

/** @typedef {{name: string, color: string, faint: boolean, frame?: number}} Band */

/**
 * Times are nanoseconds from the start of the run. src/model/track.h says what the rest means.
 * @typedef {object} PackedTrack
 * @property {string} metric
 * @property {string} name
 * @property {"instant" | "spread" | "none" | "run"} timing
 * @property {number} binWidth
 * @property {number} binEdge
 * @property {number} step Multiplies the packed costs.
 * @property {number} sampleCount
 * @property {string} samples Packed, four numbers each: its start less the previous end (signed), its
 *     length, its node, and its cost or, if "spread", its cost less its length (signed). The signed
 *     numbers 0, -1, 1, -2... are packed as 0, 1, 2, 3...
 */

/**
 * @typedef {object} PackedColumn
 * @property {number} metric An index into `metrics`.
 * @property {boolean} base Whether it is the earlier profile of a diff.
 * @property {boolean} exact False for estimates.
 * @property {number} position The time of a level's census, or among runs an index into `runs`.
 * @property {OwnFix[]} fixes
 * @property {number} step Multiplies the packed values.
 */

/**
 * A legend index of -1 means none. The source position is the place's file followed by the span.
 * @typedef {[name: string, rgb: number, legend: number, flags: number,
 *     place?: number, span?: string, qualified?: string]} PackedFrame
 */

/**
 * What the summary of a -p report adds to a function's own cost.
 * @typedef {[frame: number, count: number]} OwnFix
 */

/** @typedef {{title?: string, href?: string, target?: string, class?: string, id?: string}} Attributes */

// A frame's flags. The runtime is garbage collection, idle time and profiling overhead. Flag 2
// marks ghcflame's own frames, like `all`.
export const FLAG_RUNTIME = 1;
export const FLAG_USER = 4;
export const FLAG_COLLECTOR = 8;
export const FLAG_IDLE = 16;
/** The frame for cost that cannot be given to any one function. */
export const FLAG_TOO_SMALL = 32;
/** GHC made up its name, and gives it no place in the source. */
export const FLAG_MADE_UP = 64;
/** Of no package: ghcflame's own frames, and cost centres such as MAIN. */
export const FLAG_BUILT_IN = 128;
/** The name is sent without its module and the dot after that. */
export const FLAG_AFTER_MODULE = 256;
/** A span or a thread that the program named. It is the user's, but no code. */
export const FLAG_SPAN = 512;

/** The metric that counts calls. */
export const CALLS_ID = "entries";
