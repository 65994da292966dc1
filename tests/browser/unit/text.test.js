// Packed integers, numbers, ranges and links.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Script } from "node:vm";
import { Linter } from "eslint";
import { clampRange } from "../../../assets/viewer/scene/ruler.js";
import { integerReader } from "../../../assets/viewer/data/decode.js";
import { formatChange, formatCost, formatGrowth, formatShare } from "../../../assets/viewer/scene/format.js";
import { changeState, fromFragment, openingState, toFragment } from "../../../assets/viewer/scene/state.js";

const asset = (path) => join(import.meta.dirname, "../../../assets", path);

function tokensOf(source) {
    const linter = new Linter();
    assert.deepEqual(linter.verify(source, { linterOptions: { reportUnusedDisableDirectives: false } }), []);
    return linter.getSourceCode().ast.tokens.map((token) => token.value);
}

test("squeezing changes no token of any module", () => {
    for (const file of readdirSync(asset("viewer"), { recursive: true }).filter((name) => name.endsWith(".js"))) {
        const path = asset(`viewer/${file}`);
        const squeezed = execFileSync("awk", ["-f", asset("squeeze.awk"), path], { encoding: "utf8" });
        assert.deepEqual(tokensOf(squeezed), tokensOf(readFileSync(path, "utf8")), file);
    }
});

test("the joined script holds every module, parses, and can stand in XML and HTML", async () => {
    const script = execFileSync("sh", [asset("join-viewer.sh")], { encoding: "utf8" });
    assert.doesNotThrow(() => new Script(script));
    assert.doesNotMatch(script, /\]\]>|<\/script|<!--/i);
    // In one scope, a second function of the same name would silently replace the first.
    const declared = [...script.matchAll(/^(?:function|class) (\w+)/gm)].map((match) => match[1]);
    assert.deepEqual(declared, [...new Set(declared)]);
    for (const file of readdirSync(asset("viewer"), { recursive: true }).filter((name) =>
        /(?<!main)\.js$/.test(name),
    )) {
        for (const name of Object.keys(await import(asset(`viewer/${file}`)))) {
            assert.match(script, new RegExp(`^(function|class|const) ${name}\\b`, "m"));
        }
    }
});

test("packed integers pass 2^32", () => {
    const next = integerReader("AfgB//////////H");
    assert.deepEqual([next(), next(), next(), next()], [0, 31, 32, 2 ** 53 - 1]);
});

test("an estimate is marked, even where it is 0 or a change", () => {
    const exact = { quantity: "bytes", amount: 1, exact: true };
    const texts = (metric) => [formatCost(metric, 0), formatCost(metric, 24), formatChange(metric, -24)];
    assert.deepEqual(texts(exact), ["0", "24 B", "-24 B"]);
    assert.deepEqual(texts({ ...exact, exact: false }), ["~0", "~24 B", "~-24 B"]);
});

test("a tiny share is not shown as none, and no change is said in words", () => {
    assert.deepEqual([formatShare(1, 1e6), formatGrowth(3, 3)], ["<0.01%", "no change"]);
});

test("a range is moved inside the axis", () => {
    assert.deepEqual(
        [clampRange([-5, 5], [0, 100]), clampRange([90, 300], [0, 100]), clampRange([7, 3], [0, 100])],
        [
            [0, 10],
            [0, 100],
            [7, 8],
        ],
    );
});

const linkData = (kind) => ({
    start: { metric: "time", view: "chart", inverted: true },
    metrics: [{ id: "time", overview: { kind } }, { id: "alloc" }],
    runs: ["a,1.prof", "b.prof"],
    legend: [0, 0],
    frames: [0, 0],
});

test("a state survives its link", () => {
    const data = linkData("flow");
    const opening = openingState(data);
    const change = { metric: "alloc", icicle: false, search: "a+ &#é,", legend: 1, band: 0, zoom: [1, 0] };
    const state = changeState(opening, { ...change, range: [0, 10_000_000_000], at: 1_234_567_891, from: 1 });
    assert.deepEqual(fromFragment(data, toFragment(data, state)), state);
    assert.match(toFragment(data, state), /range=0,10&at=1.234567891&from=0.000000001/);
    assert.equal(toFragment(data, opening), "");
    assert.deepEqual(changeState(state, { metric: "time" }).zoom, []);
});

test("a link names runs, and one that makes no sense chooses nothing", () => {
    const data = linkData("runs");
    assert.equal(toFragment(data, fromFragment(data, "at=b&from=a,1.prof")), "at=b.prof&from=a,1.prof");
    for (const link of ["at=c", "range=2,1", "range=1", "range=-1,2", "range=a,b"])
        assert.deepEqual(fromFragment(data, link), openingState(data));
});
