// Flame charts: order, lanes, the time axis, and moving along it.
import assert from "node:assert/strict";
import { browserSuite, draw, folded, sample } from "./harness.js";

const TIMED = draw("--flamechart", sample("logstats.eventlog"));
const range = async (viewer) =>
    (await viewer.fragment())
        .match(/zoom=(\d+)\.(\d+)/)
        .slice(1)
        .map(Number);
const near = (actual, expected, tolerance) =>
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual}, not ${expected}`);
const chartOf = (viewer) => viewer.page.evaluate(() => JSON.parse(document.querySelector(".data").textContent).chart);

/** Every labelled tick stands where its time falls in the range. */
async function checkAxis(viewer, origin, [from, to]) {
    const ticks = await viewer.root
        .locator(".axis span:not(:empty)")
        .evaluateAll((spans) =>
            spans.map((span) => [span.getBoundingClientRect().left, ...span.textContent.split(" ")]),
        );
    assert.ok(ticks.length >= 4);
    for (const [x, number, unit] of ticks) {
        const time = number * { s: 1e9, ms: 1e6, µs: 1e3, ns: 1 }[unit];
        near(x, 16 + (1168 * (time - origin - from)) / (to - from), 0.1);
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

    async "has a lane per capability, and an axis that follows a drag"(open) {
        const viewer = await open(TIMED, { viewport: { width: 1200, height: 1000 } });
        const { origin, span } = await chartOf(viewer);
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
        await checkAxis(viewer, origin, [0, span]);
        await viewer.page.mouse.move(16 + 584, 300);
        await viewer.page.mouse.down();
        await viewer.page.mouse.move(16 + 876, 320, { steps: 3 });
        await viewer.page.mouse.up();
        const [from, to] = await range(viewer);
        near(from, span * 0.5, 2);
        near(to, span * 0.75, 2);
        await checkAxis(viewer, origin, [from, to]);
        assert.deepEqual(await laneTops(), tops);
        await viewer.press("Escape");
        await checkAxis(viewer, origin, [0, span]);
    },

    async "is left for another metric, and Esc returns to it"(open) {
        const viewer = await open(TIMED);
        await viewer.press("+", "m");
        assert.equal(await viewer.button("Graph").getAttribute("aria-pressed"), "true");
        await viewer.press("Escape");
        await viewer.until(async () => /^#zoom=\d+\.\d+$/.test(await viewer.fragment()), true);
    },

    async "zooms and moves by key and by wheel"(open) {
        const viewer = await open(TIMED);
        const { span } = await chartOf(viewer);
        const eighths = async () =>
            (await viewer.fragment()) && (await range(viewer)).map((end) => Math.round((8 * end) / span)).join();
        await viewer.press("+");
        await viewer.until(eighths, "2,6");
        await viewer.press("]");
        await viewer.until(eighths, "3,7");
        await viewer.page.mouse.move(600, 300);
        await viewer.page.mouse.wheel(-292, 0);
        await viewer.until(eighths, "2,6");
        await viewer.page.keyboard.down("Control");
        await viewer.page.mouse.wheel(0, -150);
        await viewer.until(eighths, "3,5");
    },

    async "leaves gaps where the runtime is hidden, and gives way to another metric"(open) {
        const viewer = await open(`${TIMED}#search=^GC$`);
        assert.match(await viewer.text(".matched"), /^Matched \d+ ms/);
        await viewer.button("Hide runtime").click();
        assert.equal(await viewer.text(".matched"), "1 match, with no cost in Time while the runtime is hidden");
        assert.equal(await viewer.root.locator(".match").count(), 0);
        await viewer.button("Live heap").click();
        assert.deepEqual(await viewer.texts(".segments [aria-pressed=true]"), ["Graph", "Live heap"]);
        assert.deepEqual(await viewer.texts(".axis span"), []);
    },
});
