// Unpacks the embedded data into frames and trees.
import {
    FLAG_AFTER_MODULE,
    FLAG_COLLECTOR,
    FLAG_IDLE,
    FLAG_MADE_UP,
    FLAG_RUNTIME,
    FLAG_TOO_SMALL,
    FLAG_USER,
} from "./contract.js";
import { treeFromDepths } from "./tree.js";

/** @import { Attributes, Data } from "./contract.js" */
/** @import { Tree } from "./tree.js" */

/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {string} qualified
 * @property {string} module
 * @property {string} source
 * @property {string} color
 * @property {number} legend
 * @property {boolean} runtime
 * @property {boolean} collector
 * @property {boolean} idle
 * @property {boolean} tooSmall
 * @property {boolean} yours
 * @property {boolean} madeUp By GHC.
 * @property {Attributes} attributes
 */

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const DIGITS = Int8Array.from({ length: 128 }, (_, code) => ALPHABET.indexOf(String.fromCharCode(code)));
const HAS_CHILDREN = 1;
const HAS_SIBLING = 2;
const HAS_FIRST_COLUMN = 4;

/**
 * @param {string} packed
 * @returns {() => number} Gives the next integer at each call.
 */
export function integerReader(packed) {
    let position = 0;
    return () => {
        let digit = DIGITS[packed.charCodeAt(position++)];
        let value = digit & 31;
        // Values pass 2^32, where shifts would wrap.
        for (let factor = 32; digit & 32; factor *= 32) {
            digit = DIGITS[packed.charCodeAt(position++)];
            value += (digit & 31) * factor;
        }
        return value;
    };
}

/**
 * @param {Data} data
 * @returns {Frame[]}
 */
export function decodeFrames(data) {
    return data.frames.map(([sent, rgb, legend, flags, place = -1, span = "", qualified], index) => {
        const [module, file] = data.places[place] ?? ["", ""];
        const name = flags & FLAG_AFTER_MODULE ? `${module}.${sent}` : sent;
        return {
            name,
            qualified: qualified ?? name,
            module,
            source: file + span,
            color: `#${rgb.toString(16).padStart(6, "0")}`,
            legend,
            runtime: (flags & FLAG_RUNTIME) !== 0,
            collector: (flags & FLAG_COLLECTOR) !== 0,
            idle: (flags & FLAG_IDLE) !== 0,
            tooSmall: (flags & FLAG_TOO_SMALL) !== 0,
            yours: (flags & FLAG_USER) !== 0,
            madeUp: (flags & FLAG_MADE_UP) !== 0,
            attributes: data.attributes?.[index] ?? {},
        };
    });
}

/**
 * @param {Pick<Data, "nodes" | "nodeCount" | "columns">} data
 * @returns {{tree: Tree, owns: Float64Array[]}} The trie, and each column's own costs.
 */
export function decodeTrie({ nodes, nodeCount, columns }) {
    const next = integerReader(nodes);
    const depths = new Int32Array(nodeCount);
    const frames = new Int32Array(nodeCount);
    const owns = columns.map(() => new Float64Array(nodeCount));
    const depthsAwaitingSibling = [];
    for (let node = 0, depth = 0; node < nodeCount; node++) {
        const shape = next();
        depths[node] = depth;
        frames[node] = next();
        for (let column = 0; column < owns.length; column++) {
            if (shape & (HAS_FIRST_COLUMN << column)) owns[column][node] = next() * columns[column].step;
        }
        if (shape & HAS_SIBLING) depthsAwaitingSibling.push(depth);
        depth = shape & HAS_CHILDREN ? depth + 1 : (depthsAwaitingSibling.pop() ?? 0);
    }
    return { tree: treeFromDepths(depths, frames), owns };
}
