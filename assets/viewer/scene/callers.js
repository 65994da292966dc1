// The lists beside the function table: the chosen function's callers and callees.
import { CALLS_ID } from "../data/contract.js";
import { costByCallee, costByCaller, directCalls } from "../data/neighbours.js";
import { peersOf } from "../data/subject.js";
import { callsField, changeField } from "./ranking.js";

/** @import { Profile } from "../data/profile.js" */
/** @import { Costs } from "../data/tree.js" */
/** @import { Field } from "./ranking.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} NeighbourList
 * @property {string} title
 * @property {Field[]} fields
 * @property {number[]} frames Heaviest first. The root's frame stands for none.
 */

/**
 * @param {Profile} profile
 * @param {State} state
 * @param {number} frame
 * @returns {NeighbourList[]}
 */
export function neighbourLists(profile, state, frame) {
    const subject = profile.subject(state);
    const { notation, shown, base } = subject;
    const { centre, callees } = profile.around(frame);
    const counted = peersOf(profile.sums(state).subjects, subject).find(({ metric }) => metric.id === CALLS_ID);
    const direct = counted && directCalls(centre, counted.shown);
    const whole = callees.total(shown);

    /** @type {(title: string, sum: (costs: Costs) => Float64Array, calls?: Float64Array) => NeighbourList} */
    const list = (title, sum, calls) => {
        const [after, before] = [sum(shown), base && sum(base)];
        /** @type {Field[]} */
        const fields = [
            {
                id: "total",
                title: "Total",
                kind: before ? "figure" : "cost",
                notation: notation.shown,
                whole,
                value: (row) => after[row],
            },
        ];
        if (before) fields.push(changeField("total", notation.change, before, after));
        else if (counted && calls) fields.push(callsField(counted.notation.shown, calls));
        const weight = (/** @type {number} */ row) => Math.max(after[row], before?.[row] ?? 0);
        const frames = [...after.keys()].filter((row) => weight(row) > 0 || calls?.[row]);
        frames.sort((a, b) => weight(b) - weight(a) || (calls ? calls[b] - calls[a] : 0));
        return { title, fields, frames };
    };

    const isUsers = Uint8Array.from(profile.frames, ({ yours }) => Number(yours));
    const callers = list("Callers", (costs) => costByCaller(centre, costs, () => true), direct?.callers);
    const lists = [callers, list("Callees", (costs) => costByCallee(centre, costs), direct?.callees)];
    if (!isUsers.includes(1) || callers.frames.every((caller) => isUsers[caller])) return lists;
    const users = list("From your code", (costs) => costByCaller(centre, costs, (row) => isUsers[row] === 1));
    return users.frames.some((row) => isUsers[row]) ? [...lists, users] : lists;
}
