// Regular expressions that cannot freeze the tab. The browser's own backtrack, for years on some
// patterns, and cannot be interrupted. This follows every alternative at once, one character at a
// time, and leaves to the browser only the syntax check and the meaning of single characters.

/**
 * A place in a pattern. With neither `takes` nor `holds` it only leads on.
 * @typedef {object} Step
 * @property {Step[] | null} next Null where the pattern has matched.
 * @property {((code: number) => boolean) | null} takes Consumes a character.
 * @property {((text: string, at: number) => boolean) | null} holds Consumes none.
 * @property {number} visit When it was last reached.
 */

/** @typedef {(next: Step, backward: boolean) => Step} Piece Builds its steps in front of `next`. */

const ESCAPE = /\\(?:c[a-zA-Z]|x[\da-fA-F]{2}|u[\da-fA-F]{4}|[^])/;
const CLASS = /\[(?:\\[^]|[^\\\]])*\]/;
const GROUP_OPENING = /\(\?(?:<?[=!]|:|<[^>]+>)/;
const REPETITION = /(?:[*+?]|\{(\d+)(,?)(\d*)\})\??/;
const TOKEN = new RegExp([ESCAPE, CLASS, GROUP_OPENING, REPETITION, /[^]/].map((part) => part.source).join("|"), "g");
const MOST_TOKENS = 1000;
const MOST_STEPS = 5000;
const SPARE_VISITS = 10_000_000;
const VISITS_PER_CHARACTER = 20;

/** Its message says why a valid pattern is not searched for. */
export class RefusedPattern extends Error {}

/**
 * @param {string} token One character, a class or an escape.
 * @param {string} flags
 */
function characterTest(token, flags) {
    const native = new RegExp(token, flags);
    /** @type {boolean[]} */
    const known = [];
    return (/** @type {number} */ code) => (known[code] ??= native.test(String.fromCharCode(code)));
}

/**
 * @param {string} token
 * @returns {Step["holds"]} Null unless it is an anchor.
 */
function anchorTest(token) {
    if (token === "^") return (_text, at) => at === 0;
    if (token === "$") return (text, at) => at === text.length;
    if (token !== "\\b" && token !== "\\B") return null;
    return (text, at) => (/\w/.test(text.charAt(at - 1)) !== /\w/.test(text.charAt(at))) === (token === "\\b");
}

export class Pattern {
    #visitsLeft = SPARE_VISITS;
    #stepCount = 0;
    #clock = 0;
    /** @type {string[]} Those not yet read, last first. */
    #tokens;
    #flags;
    #start;

    /**
     * @param {string} source
     * @param {string} flags
     * @throws {SyntaxError | RefusedPattern}
     */
    constructor(source, flags) {
        this.#tokens = [...(new RegExp(source).source.match(TOKEN) ?? [])].reverse();
        if (this.#tokens.length > MOST_TOKENS) throw new RefusedPattern("The pattern is too long");
        this.#flags = flags;
        this.#start = this.#readAlternatives()(this.#step(null), false);
    }

    /**
     * @param {string} text
     * @throws {RefusedPattern}
     */
    test(text) {
        this.#visitsLeft += VISITS_PER_CHARACTER * (text.length + 1);
        return this.#run(this.#start, text, 0, 1, true);
    }

    /**
     * @param {Step} start
     * @param {string} text
     * @param {number} at
     * @param {number} direction 1 or -1.
     * @param {boolean} anywhere Whether a match may also start further on.
     */
    #run(start, text, at, direction, anywhere) {
        for (let [here, ahead] = [[start], /** @type {Step[]} */ ([])]; here.length > 0; at += direction) {
            const visit = ++this.#clock;
            const index = direction > 0 ? at : at - 1;
            const code = index >= 0 && index < text.length ? text.charCodeAt(index) : -1;
            for (let step = here.pop(); step; step = here.pop()) {
                if (--this.#visitsLeft < 0) throw new RefusedPattern("The pattern takes too long");
                if (step.visit === visit) continue;
                step.visit = visit;
                const { next, takes, holds } = step;
                if (!next) return true;
                if (takes ? code < 0 || !takes(code) : holds && !holds(text, at)) continue;
                for (let i = 0; i < next.length; i++) (takes ? ahead : here).push(next[i]);
            }
            if (anywhere && code >= 0) ahead.push(start);
            const emptied = here;
            here = ahead;
            ahead = emptied;
        }
        return false;
    }

    /**
     * @param {Step["next"]} next
     * @param {Partial<Step>} [tests]
     * @returns {Step}
     */
    #step(next, tests) {
        if (++this.#stepCount > MOST_STEPS) throw new RefusedPattern("The pattern repeats too often");
        return { next, takes: tests?.takes ?? null, holds: tests?.holds ?? null, visit: 0 };
    }

    /**
     * Reads up to the end of the pattern or of a group.
     * @returns {Piece}
     */
    #readAlternatives() {
        /** @type {Piece[][]} */
        const alternatives = [[]];
        for (let token = this.#tokens.pop(); token && token !== ")"; token = this.#tokens.pop()) {
            if (token === "|") alternatives.unshift([]);
            else alternatives[0].push(this.#readRepetition(this.#readAtom(token)));
        }
        return (next, backward) =>
            this.#step(
                alternatives.map((pieces) =>
                    (backward ? pieces : [...pieces].reverse()).reduce((rest, piece) => piece(rest, backward), next),
                ),
            );
    }

    /**
     * @param {string} token
     * @returns {Piece}
     */
    #readAtom(token) {
        if (/^\\[1-9k]/.test(token)) throw new RefusedPattern("A pattern cannot refer back to a group");
        if (!token.startsWith("(")) {
            const holds = anchorTest(token);
            const tests = holds ? { holds } : { takes: characterTest(token, this.#flags) };
            return (next) => this.#step([next], tests);
        }
        const group = this.#readAlternatives();
        if (!/[=!]$/.test(token)) return group;
        const behind = token.includes("<");
        const start = group(this.#step(null), behind);
        /** @type {Step["holds"]} */
        const holds = (text, at) => this.#run(start, text, at, behind ? -1 : 1, false) === token.endsWith("=");
        return (next) => this.#step([next], { holds });
    }

    /**
     * @param {Piece} atom
     * @returns {Piece}
     */
    #readRepetition(atom) {
        const [sign, from, comma, to] = REPETITION.exec(this.#tokens.at(-1) ?? "") ?? [];
        if (!sign || sign !== this.#tokens.at(-1)) return atom;
        this.#tokens.pop();
        const least = Number(from ?? sign[0] === "+");
        const most = sign[0] === "?" ? 1 : from && !comma ? least : Number(to || Infinity);
        return (next, backward) => {
            let first = this.#step([next]);
            if (most === Infinity) first.next?.push(atom(first, backward));
            else for (let i = least; i < most; i++) first = this.#step([atom(first, backward), next]);
            for (let i = 0; i < least; i++) first = atom(first, backward);
            return first;
        };
    }
}
