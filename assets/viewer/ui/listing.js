// The chosen frame's lines, shaded by cost; or, where the picture lacks them, its position.
import { remember } from "../data/remember.js";
import { listingOf, standInFor, whyUnquoted } from "../scene/listing.js";
import { extraDigits, figureCell, trendOf } from "./cells.js";
import { button, html, isRepeatClick, setChildren } from "./dom.js";

/** @import { Span } from "../data/lines.js" */
/** @import { Profile } from "../data/profile.js" */
/** @import { SourceFile } from "../data/source.js" */
/** @import { Line, Pick } from "../scene/listing.js" */
/** @import { Field } from "../scene/ranking.js" */
/** @import { Store } from "./store.js" */

/** Room above a function for its signature. */
const LINES_ABOVE = 3;

/**
 * A link to a frame's line under --source-url.
 * @param {Profile} profile
 * @param {number} frame
 */
export function linkToLine(profile, frame) {
    const href = profile.sources().linkTo(frame);
    // An editor's scheme would leave an empty tab behind.
    const target = /^[\w+.-]+:/.test(href) && !/^https?:/i.test(href) ? null : "_blank";
    return href ? html("a", { class: "link", href, target, rel: "noopener", title: href }, "Open line") : null;
}

export class Listing {
    #title = html("div", { class: "caption" });
    #body = html("div", { class: "lines" });
    element = html("section", { class: "listing", "aria-label": "Source" }, this.#title, this.#body);
    #frame = -1;
    #profile;
    #store;
    #choose;

    /**
     * @param {Profile} profile
     * @param {Store} store
     * @param {(frame: number) => void} choose
     */
    constructor(profile, store, choose) {
        this.#profile = profile;
        this.#store = store;
        this.#choose = choose;
    }

    /** @param {Pick} pick */
    show(pick) {
        const profile = this.#profile;
        const { state } = this.#store;
        const sources = profile.sources();
        const standIn = standInFor(profile, state, pick);
        const frame = standIn?.frame ?? pick.frame;
        const span = sources.quotes(frame) && sources.spans.get(frame);
        const nameOf = (/** @type {number} */ index) => html("b", {}, profile.frames[index].name);
        const name = html("span", { class: "about-lines" }, nameOf(pick.frame));
        if (standIn) name.append(` ${standIn.words} `, nameOf(frame));
        if (span) {
            const { titles, rows } = this.#rowsOf(span.file, profile.sums(state), state.metric);
            name.append(html("code", {}, `${span.file.path}:${span.first}`));
            setChildren(this.#title, ...titles, name, linkToLine(profile, frame));
            this.#mark(rows, span, frame !== this.#frame);
        } else {
            const { source, module } = profile.frames[frame];
            const kind = sources.spans.get(frame)?.file.state ?? "sure";
            const why = html("p", { class: kind === "sure" ? null : "remark" }, whyUnquoted(profile, frame));
            setChildren(this.#title, name, linkToLine(profile, frame));
            setChildren(this.#body, html("div", { class: "unquoted" }, html("code", {}, source || module), why));
        }
        this.#frame = frame;
    }

    #rowsOf = remember((/** @type {SourceFile} */ file, /** @type {unknown[]} */ ..._settings) => {
        const { fields, excerpts } = listingOf(this.#profile, this.#store.state, file);
        this.element.style.setProperty("--extra", String(extraDigits(this.#profile.subject(this.#store.state))));
        const rows = excerpts.flatMap((lines) => lines.map((line, i) => this.#row(line, fields, i === 0)));
        return { titles: fields.map(({ kind, title }) => html("div", { class: kind }, title)), rows };
    });

    /**
     * @param {Line} line
     * @param {Field[]} fields
     * @param {boolean} followsGap
     */
    #row({ number, text, frames, own, total }, fields, followsGap) {
        const hasCost = frames.length > 0;
        const cells = [
            ...fields.map((field) => (hasCost ? figureCell(field, number) : html("div", { class: field.kind }))),
            html("span", { class: "number" }, String(number)),
            html("code", {}, text),
        ];
        const attributes = { class: followsGap ? "line after-gap" : "line", "data-line": number };
        if (!hasCost) return html("div", attributes, ...cells);
        const title = `Go to ${frames.map((frame) => this.#profile.frames[frame].name).join(", then ")}`;
        const next = () => frames[(frames.indexOf(this.#frame) + 1) % frames.length];
        const row = button({ ...attributes, title }, (event) => isRepeatClick(event) || this.#choose(next()), ...cells);
        if (fields[0].before) row.dataset.trend = trendOf(own || total);
        // The root keeps a small cost visible.
        row.style.setProperty("--own", Math.sqrt(Math.abs(own)).toFixed(3));
        row.style.setProperty("--total", Math.abs(total).toFixed(3));
        return row;
    }

    /**
     * Marks a span's lines, and scrolls to them if they are new, unless the reader has them in view.
     * @param {HTMLElement[]} rows
     * @param {Span} span
     * @param {boolean} isNew
     */
    #mark(rows, { first, last }, isNew) {
        const body = this.#body;
        const { scrollTop } = body;
        const wasShown = rows[0].isConnected;
        if (!wasShown) {
            body.replaceChildren();
            for (const row of rows) body.append(row);
            body.scrollTop = scrollTop;
        }
        const marked = rows.filter((row) => {
            const number = Number(row.dataset.line);
            return row.classList.toggle("current", number >= first && number <= last);
        });
        const { offsetTop, offsetHeight } = marked[0];
        const shownRows = Math.min(marked.length, LINES_ABOVE) * offsetHeight;
        const isInView = offsetTop >= body.scrollTop && offsetTop + shownRows <= body.scrollTop + body.clientHeight;
        const isClicked = marked[0] === document.activeElement;
        if (isNew && !isClicked && !(wasShown && isInView)) body.scrollTop = offsetTop - LINES_ABOVE * offsetHeight;
    }
}
