// What a search finds, and that no pattern takes long.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Pattern } from "../../../assets/viewer/data/pattern.js";
import { findFrames } from "../../../assets/viewer/data/search.js";
import { randomBelow } from "../random.js";

const search = (text, ...names) => {
    const { found, refusal } = findFrames(
        names.map((name) => ({ name, qualified: name, module: "", source: "" })),
        text,
    );
    return refusal || names.filter((_, i) => found[i]).join(" ");
};

test("text that is part of a name means itself, and any other is a pattern", () => {
    const names = ["A.<|>", "A.<$>", "P.$$", "N.*", "go.(...)", "gox", "$wgo"];
    assert.deepEqual(
        ["<|>", "$$", "go.(", "$wgo", "^go", "x$|>$", "([", ".*"].map((text) => search(text, ...names)),
        ["A.<|>", "P.$$", "go.(...)", "$wgo", "go.(...) gox", "A.<|> A.<$> gox", "", names.join(" ")],
    );
});

test("a capital makes case matter", () => {
    assert.deepEqual(
        ["map", "Map", "^\\Sap"].map((text) => search(text, "map", "Map")),
        ["map Map", "Map", "map Map"],
    );
});

test("a pattern that would backtrack for years is answered or refused", () => {
    const long = "Text.Pandoc.Readers.Markdown.inlineParser".repeat(50);
    assert.equal(search("(\\w+\\.?)+zz", long, "a.bzz"), "a.bzz");
    assert.equal(search(".*.*.*.*.*.*.*!", long), "");
    assert.equal(search("(?=.*(?=.*(?=.*!)))", long), "The pattern takes too long");
    assert.equal(search("(){999999999}", long), "The pattern repeats too often");
    assert.equal(search("(.)\\1", long), "A pattern cannot refer back to a group");
});

test("patterns match as the browser's do", () => {
    const below = randomBelow(1);
    const pick = (choices) => choices[below(choices.length)];
    const repeated = (atom) => atom + pick(["", "", "*", "+", "?", "+?", "{2}", "{1,2}", "{2,}"]);
    const piece = (depth) =>
        pick(
            [
                () => repeated(pick(["a", "B", ".", "\\.", "[^a]", "[a\\]]", "\\w", "\\x61", "/"])),
                () => pick(["^", "$", "\\b", "\\B", "|", "a", "b"]),
                () => repeated(`${pick(["(", "(?:"])}${sequence(depth - 1)})`),
                () => `${pick(["(?=", "(?!", "(?<=", "(?<!"])}${sequence(depth - 1)})`,
            ].slice(0, depth > 0 ? 4 : 2),
        )();
    const sequence = (depth) => Array.from({ length: 1 + below(3) }, () => piece(depth)).join("");
    for (let round = 0; round < 1000; round++) {
        const [source, flags] = [sequence(2), pick(["", "i"])];
        const [ours, native] = [new Pattern(source, flags), new RegExp(source, flags)];
        for (let length = 0; length < 7; length++) {
            const text = Array.from({ length }, () => pick("aabB./")).join("");
            assert.equal(ours.test(text), native.test(text), `/${source}/${flags} on "${text}"`);
        }
    }
});
