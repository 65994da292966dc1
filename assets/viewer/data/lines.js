// The user's files, the lines that frames start on, and what those lines cost.
import { functionCosts } from "./tree.js";

/** @import { OwnFix } from "./contract.js" */
/** @import { Source, SourceFile } from "./source.js" */
/** @import { Column, Subject } from "./subject.js" */
/** @import { Costs, Tree } from "./tree.js" */

/** @typedef {{file: SourceFile, first: number, last: number}} Span Its lines are 0 if it has none. */

export class Sources {
    /** By frame. @type {Map<number, Span>} */
    spans = new Map();
    #url;

    /** @param {Source | null | undefined} source */
    constructor(source) {
        this.#url = source?.url ?? "";
        this.embedded = source?.embedded ?? false;
        source?.frames.forEach(([frame, file, first, last]) =>
            this.spans.set(frame, { file: source.files[file], first, last }),
        );
    }

    /**
     * The address of a frame's first line, or "".
     * @param {number} frame
     */
    linkTo(frame) {
        const span = this.spans.get(frame);
        if (!span?.first || span.file.state === "ambiguous") return "";
        const path = span.file.path.split("/").map(encodeURIComponent).join("/");
        return this.#url.replace(/\{file\}|\{line\}/g, (mark) => (mark === "{file}" ? path : String(span.first)));
    }

    /**
     * Whether the picture holds a frame's first line.
     * @param {number} frame
     */
    quotes(frame) {
        const span = this.spans.get(frame);
        if (!span) return false;
        return span.file.excerpts.some((lines) => span.first >= lines[0] && span.first < lines[0] + lines.length - 1);
    }

    /**
     * The frames that start on each line of a file.
     * @param {SourceFile} file
     */
    framesByLine(file) {
        /** @type {Map<number, number[]>} */
        const lines = new Map();
        for (const [frame, { file: its, first }] of this.spans) {
            if (its === file && first) lines.set(first, [...(lines.get(first) ?? []), frame]);
        }
        return lines;
    }

    /**
     * A subject with its costs by line of a file. As in `--to source`, no stack counts twice on a line.
     * @param {Tree} tree
     * @param {Subject} subject With costs by node.
     * @param {SourceFile} file
     * @returns {Subject}
     */
    sumByLine(tree, subject, file) {
        /** @type {number[]} */
        const lineOf = [];
        for (const [frame, span] of this.spans) if (span.file === file) lineOf[frame] = span.first;
        const lineCount = lineOf.reduce((most, line) => Math.max(most, line), 0) + 1;
        const byLine = { ...tree, frame: tree.frame.map((frame) => lineOf[frame] ?? 0) };
        const sum = (/** @type {Costs} */ costs, /** @type {Column} */ { fixes }) => {
            const moved = fixes.map(([frame, fix]) => /** @type {OwnFix} */ ([lineOf[frame] ?? 0, fix]));
            return functionCosts(byLine, costs, lineCount, moved);
        };
        const { shown, base, columns } = subject;
        return { ...subject, shown: sum(shown, columns.shown), base: base && columns.base && sum(base, columns.base) };
    }
}
