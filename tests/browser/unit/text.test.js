// Packed integers, numbers, ranges and links.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { clampRange } from "../../../assets/viewer/scene/chart.js";
import { integerReader } from "../../../assets/viewer/data/decode.js";
import { formatChange, formatCost, formatGrowth, formatShare } from "../../../assets/viewer/scene/format.js";
import { changeState, fromFragment, openingState, toFragment } from "../../../assets/viewer/scene/state.js";

const asset = (path) => fileURLToPath(new URL(`../../../assets/${path}`, import.meta.url));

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
    const exact = { quantity: "bytes", amount: 1, scale: 1, exact: true };
    const texts = (metric) => [formatCost(metric, 0), formatCost(metric, 24), formatChange(metric, -24)];
    assert.deepEqual(texts(exact), ["0", "24 B", "-24 B"]);
    assert.deepEqual(texts({ ...exact, exact: false }), ["~0", "~24 B", "~-24 B"]);
});

test("a tiny share is not shown as none, and no change is said in words", () => {
    assert.deepEqual([formatShare(1, 1e6), formatGrowth(3, 3)], ["<0.01%", "no change"]);
});

test("a range is moved inside the axis", () => {
    assert.deepEqual(
        [clampRange([-5, 5], 100), clampRange([90, 300], 100), clampRange([7, 3], 100)],
        [
            [0, 10],
            [0, 100],
            [7, 8],
        ],
    );
});

test("a state survives its link, and a chart keeps to its metric", () => {
    const start = { metric: "time", view: "chart", inverted: true };
    const data = {
        start,
        metrics: [{ id: "time" }, { id: "alloc" }],
        chart: { metric: "time" },
        legend: [0, 0],
        frames: [0, 0],
    };
    const opening = openingState(data);
    const state = changeState(data, opening, {
        metric: "alloc",
        icicle: false,
        search: "a+ &#é",
        legend: 1,
        zoom: [1, 0],
    });
    assert.equal(state.view, "normal");
    assert.deepEqual(fromFragment(data, toFragment(data, state)), state);
    assert.equal(toFragment(data, opening), "");
    const { metric, zoom } = changeState(data, state, { view: "chart" });
    assert.deepEqual([metric, zoom], ["time", []]);
});
