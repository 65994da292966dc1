// The contract with src/render/source_data.c: the user's files, in `Data.source`.
//
// That is null unless --embed-source or --source-url was given. Whose a frame is does not depend on
// it: flag 4 is on every frame of the user's, CAFs included. --hide-libraries keeps those, the
// runtime's (flag 1), and those that are built in (flag 128).

/**
 * @typedef {object} Source
 * @property {string} url The template for links, or empty. It runs no script and is encoded already.
 *     Replace each `{line}` with a frame's first line, and each `{file}` with its file's path, in
 *     which every part between slashes is percent-encoded.
 * @property {boolean} embedded Whether files have excerpts.
 * @property {SourceFrame[]} frames The user's frames whose file was found, in the order of `Data.frames`.
 * @property {SourceFile[]} files
 */

/**
 * Lines count from 1, and both are included. A frame's cost belongs on its first line. Where GHC's
 * span is only a function's name, the last line is that of its clauses. Both are 0 if the frame is
 * of that file's module but has no line: the compiler made it, or a later run no longer has it.
 * @typedef {[frame: number, file: number, firstLine: number, lastLine: number]} SourceFrame
 */

/**
 * @typedef {object} SourceFile
 * @property {string} path From the source root. A place's file is from its package, so may be shorter.
 * @property {"sure" | "changed" | "ambiguous"} state A file that has changed since the run has links
 *     but no excerpts. One that another file fits as well has neither.
 * @property {Excerpt[]} excerpts In order, with lines missing between each two. They hold the signature
 *     and at most 60 lines of each frame with cost, in any metric but calls unless those are shown first.
 */

/**
 * The lines are plain text without tabs, cut at 1,000 bytes. Never treat them as markup.
 * @typedef {[firstLine: number, ...lines: string[]]} Excerpt
 */

export {};
