// The title, the totals, the finding or what is chosen, and the notices.
import { button, html, setChildren } from "./dom.js";
import { summaryOf } from "../scene/summary.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { State } from "../scene/state.js" */

export class Heading {
    #summary = html("span", { class: "totals" });
    #words = html("span", { role: "status" });
    #notices = html("div");
    #reset;
    #lead;
    #profile;

    /**
     * @param {Profile} profile
     * @param {Element} status What the zoom and the search cover.
     * @param {() => void} dropChoice
     */
    constructor(profile, status, dropChoice) {
        const { title, subtitle, indexLink } = profile.data;
        this.#profile = profile;
        this.#reset = button({ class: "link", title: "Undo what is chosen on the overview (0)" }, dropChoice, "Reset");
        this.#lead = html("p", { class: "lead" }, this.#words, this.#reset);
        this.element = html(
            "div",
            { class: "heading" },
            html("div", { class: "headline" }, html("h1", { title }, title), this.#summary, status),
            subtitle && html("p", {}, indexLink && html("a", { href: indexLink }, "← All profiles"), subtitle),
            this.#lead,
            this.#notices,
        );
    }

    /**
     * @param {State} state
     * @param {{lead: string, isChosen: boolean}} choice
     * @param {string} hint Keeps the lead's room, so that making a choice moves nothing.
     */
    update(state, { lead, isChosen }, hint) {
        const notices = [...this.#profile.data.notices, ...this.#profile.subject(state).metric.notices];
        setChildren(this.#summary, summaryOf(this.#profile, state));
        setChildren(this.#words, lead ? html("span", { class: "finding" }, lead) : hint);
        setChildren(this.#notices, ...notices.map((notice) => html("p", { class: "remark" }, notice)));
        this.#lead.hidden = !lead && !hint;
        this.#reset.hidden = !isChosen;
    }
}
