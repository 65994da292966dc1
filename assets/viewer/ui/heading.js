// The title, the totals and the notices.
import { html, setChildren } from "./dom.js";
import { summaryOf } from "../scene/summary.js";

/** @import { Data } from "../data/contract.js" */
/** @import { Subject } from "../data/subject.js" */
/** @import { State } from "../scene/state.js" */

export class Heading {
    #summary = html("span", { class: "totals" });
    #zoomRemark = html("p", { class: "remark", role: "status" });
    #data;

    /**
     * @param {Data} data
     * @param {Element} status What the zoom and the search cover.
     */
    constructor(data, status) {
        this.#data = data;
        this.element = html(
            "div",
            { class: "heading" },
            html("div", { class: "headline" }, html("h1", { title: data.title }, data.title), this.#summary, status),
            data.subtitle &&
                html("p", {}, data.indexLink && html("a", { href: data.indexLink }, "← All profiles"), data.subtitle),
            ...data.notices.map((notice) => html("p", { class: "remark" }, notice)),
            this.#zoomRemark,
        );
    }

    /**
     * @param {State} state
     * @param {Subject} subject
     * @param {string} zoomRemark
     */
    update(state, subject, zoomRemark) {
        setChildren(this.#zoomRemark, zoomRemark);
        setChildren(this.#summary, summaryOf(this.#data, state, subject));
    }
}
