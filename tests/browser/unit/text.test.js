// Packed integers, labels, numbers, patterns, axis ticks and links.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";
import { axisTicks, clampRange } from "../../../assets/viewer/scene/chart.js";
import { changePosition } from "../../../assets/viewer/scene/color.js";
import { integerReader } from "../../../assets/viewer/data/decode.js";
import { formatCost, formatGrowth, formatShare } from "../../../assets/viewer/scene/format.js";
import { fitLabel } from "../../../assets/viewer/scene/label.js";
import { searchPattern } from "../../../assets/viewer/data/search.js";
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

test("labels keep the function", () => {
    for (const [name, cells, label] of [
        ["Data.Map.insert", 15, "Data.Map.insert"],
        ["Data.Map.insert", 14, "Map.insert"],
        ["Data.Map.insert", 5, "inse…"],
        ["Data.Map.insert", 2, ""],
        ["Main.go [Main.hs:1:2]", 9, "Main.go"],
        ["Main.walk.\\.\\", 8, "walk.\\.\\"],
        ["Main.walk.\\.\\", 7, "walk"],
        ["std::vector::at", 10, "vector::at"],
        ["libc.so.6", 4, "so.6"],
        ["名前名前", 6, "名前…"],
        ["😀😀😀", 4, "😀…"],
    ])
        assert.equal(fitLabel(name, cells), label);
});

test("costs have three digits and a unit", () => {
    const time = { quantity: "time", amount: 1e6, scale: 1, exact: true };
    assert.deepEqual(
        [0, 7, 84, 999, 1000, 5e6].map((ticks) => formatCost(time, ticks)),
        ["0", "7.00 ms", "84.0 ms", "999 ms", "1.00 s", "5,000 s"],
    );
    const bytes = { quantity: "bytes", amount: 1, scale: 1, exact: false };
    assert.deepEqual(
        [24, 999_500].map((cost) => formatCost(bytes, cost)),
        ["~24 B", "~1.00 MB"],
    );
    assert.equal(formatCost({ quantity: "count", scale: 0.001, exact: true }, 1234500), "1,234.5");
});

test("shares and changes", () => {
    assert.deepEqual([formatShare(1, 3), formatShare(1, 1e6), formatShare(0, 0)], ["33.33%", "<0.01%", "0.00%"]);
    const pairs = [
        [0, 0],
        [0, 5],
        [5, 0],
        [100, 101],
        [100, 125],
        [100, 60],
    ];
    assert.deepEqual(
        pairs.map((pair) => formatGrowth(...pair)),
        ["no change", "new", "gone", "+1.00%", "+25.00%", "−40.00%"],
    );
    assert.deepEqual(
        pairs.map((pair) => changePosition(...pair)),
        [4, 8, 0, 4, 6, 1],
    );
});

test("a capital makes case matter, and an unfinished pattern is plain text", () => {
    const finds = (pattern, text) => searchPattern(pattern).test(text);
    assert.deepEqual([finds("map", "Map"), finds("Map", "map"), finds("\\Sap", "MAP")], [true, false, true]);
    assert.deepEqual([finds("go.(", "go.(...)"), finds("go.(", "gox(")], [true, false]);
});

test("axis ticks are round, and distinct at any zoom", () => {
    const labels = (range) => axisTicks(range, 300).map(({ label }) => label);
    assert.deepEqual(labels([0, 2.2e9]), ["0 s", "1 s", "2 s"]);
    assert.deepEqual(labels([1.5e9 + 100, 1.5e9 + 3100]), ["1.500001 s", "1.500002 s", "1.500003 s"]);
    assert.deepEqual(labels([0, 2]), ["0 ns", "1 ns", "2 ns"]);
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
