// Flame charts: order, lanes, the time axis, and moving along it.
import assert from "node:assert/strict";
import { decodeTrack, extentOf } from "../../assets/viewer/data/track.js";
import { browserSuite, draw, folded, perfOf, sample } from "./harness.js";

const TIMED = draw("--flamechart", sample("logstats.eventlog"));
const deepStack = (name) => Array.from({ length: 40 }, (_, depth) => name + depth);
const DEEP_LANES = [0, 1].flatMap((time) => ["one", "two"].map((name, i) => [i + 1, time, deepStack(name)]));
const range = async (viewer) =>
    (await viewer.fragment())
        .match(/range=([\d.]+),([\d.]+)/)
        .slice(1)
        .map((seconds) => seconds * 1e9);
const near = (actual, expected, tolerance) =>
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual}, not ${expected}`);

async function extentOfTime(viewer) {
    const { tracks } = await viewer.page.evaluate(() => JSON.parse(document.querySelector(".data").textContent));
    const [origin, end] = extentOf(tracks.filter(({ metric }) => metric === "time").map(decodeTrack));
    return { origin, span: end - origin };
}

const middleOf = async (locator) => {
    const { y, height } = await locator.boundingBox();
    return y + height / 2;
};

/** Every labelled tick stands where its time falls in the range. */
async function checkAxis(viewer, [from, to]) {
    const ticks = await viewer.root
        .locator(".axis span:not(:empty)")
        .evaluateAll((spans) =>
            spans.map((span) => [span.getBoundingClientRect().left, ...span.textContent.split(" ")]),
        );
    assert.ok(ticks.length >= 4);
    for (const [x, number, unit] of ticks) {
        const time = number * { s: 1e9, ms: 1e6, µs: 1e3, ns: 1 }[unit];
        near(x, 16 + (1168 * (time - from)) / (to - from), 0.1);
    }
}

browserSuite("a flame chart", {
    async "keeps the input's order, zooms to one call, and merges in the graph"(open) {
        const viewer = await open(draw("--flamechart", folded("m;b;x 10", "m;b 10", "m;a 50", "m;b;x 30")));
        assert.equal(await viewer.shape(), "m100 / b20 a50 b30 / x10 x30");
        assert.deepEqual(await viewer.texts(".axis span"), []);
        await viewer.click("b");
        assert.equal(await viewer.shape(), "m100 / b100 / x50");
        await viewer.press("/", "x");
        assert.equal(await viewer.text(".matched"), "Matched 40 samples · 40.00% of all · 50.00% of zoom");
        await viewer.press("Enter", "Enter");
        assert.equal(await viewer.text(".position"), "2 of 2");
        assert.equal(await viewer.text(".spoken"), "x, 30 samples · 30.00%");
        await viewer.button("Graph").click();
        assert.equal(await viewer.shape(), "m100 / a50 b50 / x40");
    },

    async "has a lane per capability, and an axis that follows a drag on it"(open) {
        const viewer = await open(TIMED, { viewport: { width: 1200, height: 1000 } });
        const { origin, span } = await extentOfTime(viewer);
        const laneTops = () =>
            viewer.root
                .locator(".lane-name")
                .evaluateAll((lanes) =>
                    Object.fromEntries(lanes.map((lane) => [lane.textContent, lane.getBoundingClientRect().top])),
                );
        const tops = await laneTops();
        assert.ok(tops["capability 0"] < tops["capability 1"]);
        const boxTops = await viewer.root
            .locator(".box")
            .evaluateAll((boxes) => boxes.map((box) => box.getBoundingClientRect().top));
        assert.ok(tops["capability 0"] < Math.min(...boxTops) && tops["capability 1"] < Math.max(...boxTops));
        assert.match(await viewer.text(".totals"), /the sum of 2 lanes · flame chart$/);
        await checkAxis(viewer, [origin, origin + span]);
        await viewer.drag(viewer.root.locator(".axis"), 0.5, 0.75);
        const [from, to] = await range(viewer);
        near(from, origin + span * 0.5, span / 1000);
        near(to, origin + span * 0.75, span / 1000);
        await checkAxis(viewer, [from, to]);
        await viewer.press("Escape");
        await checkAxis(viewer, [origin, origin + span]);
    },

    async "is a view of any profile, and keeps its range in the other views"(open) {
        const plain = await open(draw(folded("m;b 1", "m;a 3")));
        await plain.press("c");
        assert.equal(await plain.shape(), "m100 / b25 a75");
        const viewer = await open(TIMED);
        await viewer.press("=");
        const totals = await viewer.text(".totals");
        assert.match(await viewer.text(".finding"), /^From [\d.]+ m?s to/);
        await viewer.press("g");
        assert.equal(await viewer.text(".totals"), totals.split(" · ")[0]);
    },

    async "keeps each lane's name in view, and gives a call's thread and times"(open) {
        const viewer = await open(draw("--flamechart", perfOf(DEEP_LANES)), { viewport: { width: 1200, height: 600 } });
        const graph = await viewer.graph().boundingBox();
        const nameAtTop = () =>
            viewer.root
                .locator(".lane-name")
                .evaluateAll(
                    (names, top) =>
                        names.find((name) => Math.abs(name.getBoundingClientRect().top - top) < 2)?.textContent,
                    graph.y,
                );
        await viewer.graph().evaluate((element) => (element.scrollTop = -100));
        await viewer.until(nameAtTop, "thread 2");
        await viewer
            .graph()
            .evaluate((element) => (element.scrollTop = 100 - element.scrollHeight + element.clientHeight));
        await viewer.until(nameAtTop, "thread 1");
        await viewer.hover("one30");
        assert.match(await viewer.text(".facts"), /2\.00 ms from 0 ms to 2 ms on thread 1/);
    },

    async "visits matches in order of time across lanes, and marks those too thin to draw"(open) {
        const samples = Array.from({ length: 9000 }, (_, i) => [
            1 + (i % 2),
            i,
            ["main", [1001, 4000, 7001].includes(i) ? "rare" : `f${(i >> 1) % 2}`],
        ]);
        const viewer = await open(`${draw("--flamechart", "--minwidth", "2", perfOf(samples))}#search=rare`);
        assert.equal(await viewer.root.locator(".match").count(), 0);
        assert.equal((await viewer.root.locator(".found").getAttribute("d")).match(/M/g).length, 3);
        for (const place of [
            "1.001 s to 1.003 s on thread 2",
            "4 s to 4.002 s on thread 1",
            "7.001 s to 7.003 s on thread 2",
        ]) {
            await viewer.press("n");
            assert.ok((await viewer.text(".facts")).includes(place), await viewer.text(".facts"));
        }
    },

    async "zooms and moves by key and by wheel"(open) {
        const viewer = await open(TIMED);
        const { origin, span } = await extentOfTime(viewer);
        const eighths = async () =>
            (await viewer.fragment()) &&
            (await range(viewer)).map((end) => Math.round((8 * (end - origin)) / span)).join();
        await viewer.press("+");
        await viewer.until(eighths, "2,6");
        await viewer.press("]");
        await viewer.until(eighths, "3,7");
        await viewer.page.mouse.move(600, await middleOf(viewer.graph()));
        await viewer.page.mouse.wheel(-292, 0);
        await viewer.until(eighths, "2,6");
        await viewer.page.keyboard.down("Control");
        await viewer.page.mouse.wheel(0, -150);
        await viewer.until(eighths, "3,5");
    },

    async "drops its pauses where the runtime is hidden, and follows the metric"(open) {
        const viewer = await open(`${TIMED}#search=^GC$`);
        assert.match(await viewer.text(".matched"), /^Matched \d+ ms/);
        await viewer.button("Hide runtime").click();
        assert.equal(await viewer.text(".matched"), "1 match, with no cost in Time while the runtime is hidden");
        assert.equal(await viewer.root.locator(".match").count(), 0);
        await viewer.button("Live heap").click();
        assert.deepEqual(await viewer.texts(".segments [aria-pressed=true]"), ["Chart", "Live heap"]);
        assert.deepEqual(await viewer.texts(".axis span"), []);
    },
});
