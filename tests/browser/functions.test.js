// The function table with callers and callees, and diffs.
import assert from "node:assert/strict";
import { browserSuite, draw, folded, sample } from "./harness.js";

const SMALL = draw(folded("main 5", "main;a 10", "main;a;x 20", "main;b;x 15", "main;b;x;y 40", "main;b;x;y;x 10"));
const DIFF = draw(
    "--diff",
    folded("m;same 20", "m;less 50", "m;gone 20"),
    folded("m;same 20", "m;less 10", "m;new 50"),
);
const names = (viewer) => viewer.texts(".rows .name");
const choose = (viewer, name) => viewer.root.locator(".rows").getByRole("gridcell", { name, exact: true }).click();

browserSuite("functions", {
    async "are listed by own cost, count recursion once, and sort by any column"(open) {
        const viewer = await open(SMALL);
        await viewer.button("Functions").click();
        assert.deepEqual((await viewer.cells(".rows .row")).slice(0, 2), [
            ["x", "45 45.00%", "85 85.00%"],
            ["y", "40 40.00%", "50 50.00%"],
        ]);
        await viewer.button("Total").click();
        assert.deepEqual(await names(viewer), ["main", "x", "b", "y", "a"]);
        await viewer.button("Function").click();
        assert.deepEqual(await names(viewer), ["a", "b", "main", "x", "y"]);
        await viewer.press("Enter");
        assert.deepEqual(await names(viewer), ["y", "x", "main", "b", "a"]);
        await viewer.root.getByRole("searchbox").fill("a");
        assert.deepEqual(await names(viewer), ["main", "a"]);
    },

    async "show their callers and callees, each one click away"(open) {
        const viewer = await open(`${SMALL}#view=functions&graphs=1`);
        await choose(viewer, "x");
        assert.equal(await viewer.shape("Callers"), "a24 b76 / main24 main76");
        assert.equal(await viewer.shape("Callees"), "x100 / y59 / x12");
        await viewer.click("a", "Callers");
        assert.equal(await viewer.shape("Callees"), "a100 / x67");
        assert.deepEqual(await viewer.texts("[aria-selected=true] .name"), ["a"]);
        await viewer.press("Escape");
        assert.equal(await viewer.shape("Callees"), "x100 / y59 / x12");
        await choose(viewer, "y");
        await viewer.press("ArrowDown");
        assert.equal(await viewer.text(".about strong"), "a");
    },

    async "list their direct callers and callees, counting recursion once"(open) {
        const viewer = await open(`${SMALL}#view=functions`);
        assert.deepEqual(
            (await viewer.cells(".lists button")).map((row) => row.join(" ")),
            ["b 65 76.47%", "a 20 23.53%", "y 40 47.06%"],
        );
    },

    async "in a reversed diff, are hatched where their own cost vanished"(open) {
        const viewer = await open(`${draw(folded("main;render 600 0", "main;render;helper 10 10"))}#view=reverse`);
        assert.match(await viewer.shape(), /render98/);
        assert.ok((await viewer.boxes()).find((box) => box.label === "render").gone);
    },

    async "open from a frame of the graph, and Esc returns to its zoom"(open) {
        const viewer = await open(`${SMALL}#graphs=1`);
        await viewer.click("y");
        await viewer.button("Callers and callees").click();
        assert.equal(await viewer.shape("Callers"), "x100 / b100 / main100");
        await viewer.press("Escape");
        assert.equal(await viewer.shape(), "main100 / b100 / x100 / y100 / x20");
        await viewer.button("Functions").click();
        await viewer.button("Graph").click();
        assert.equal(await viewer.shape(), "main100 / b100 / x100 / y100 / x20");
    },

    async "exist only while in view"(open) {
        const many = folded(...Array.from({ length: 5000 }, (_, i) => `f${i} ${5000 - i}`));
        const viewer = await open(`${draw(many)}#view=functions`);
        await choose(viewer, "f3");
        await viewer.page.mouse.wheel(0, 24 * 4000);
        await viewer.until(async () => (await names(viewer))[0], "f4000");
        assert.ok((await names(viewer)).length < 30);
    },

    async "in a diff, have before, after and change, and sort by change"(open) {
        const viewer = await open(DIFF);
        assert.equal(await viewer.shape(), "m100 / gone20 less10 new50 same20");
        assert.deepEqual(
            (await viewer.boxes()).filter((box) => box.gone).map((box) => box.label),
            ["m", "gone"],
        );
        await viewer.hover("less");
        assert.equal(await viewer.text(".tooltip"), "less50 samples → 10 samples · -80.0%");
        assert.deepEqual((await viewer.cells(".costs tr"))[1].slice(1), ["50", "10", "-40", "50", "10", "-40"]);
        await viewer.root.getByRole("searchbox").fill("gone|less");
        assert.equal(await viewer.text(".matched"), "Matched 70 samples → 10 samples · -85.7%");
        await viewer.press("Escape");
        await viewer.button("Functions").click();
        const changes = (await viewer.cells(".rows .row")).map((row) => row.slice(0, 4).join(" "));
        assert.deepEqual(changes, [
            "new 0 50 +50 new",
            "less 50 10 -40 -80.0%",
            "gone 20 0 -20 gone",
            "m 0 0 0",
            "same 20 20 0",
        ]);
        for (const order of ["new m same gone less", "less gone same m new", "new less gone m same"]) {
            await viewer.root.getByRole("button", { name: "Change" }).first().click();
            assert.equal((await names(viewer)).join(" "), order);
        }
    },

    async "in a diff, hatch a caller only under what vanished"(open) {
        const viewer = await open(DIFF);
        const [caller, vanished] = await viewer.root
            .locator(".hatch")
            .evaluateAll((paths) => paths.map((path) => [path.getBBox().x, path.getBBox().width]));
        assert.deepEqual(caller, vanished);
    },

    async "swap the colours of changes with --negate"(open) {
        const colorOf = async (trend, ...options) => {
            const viewer = await open(draw(...options, folded("a 1 2", "b 2 1")) + "#view=functions");
            return viewer.root
                .locator(trend)
                .first()
                .evaluate((cell) => getComputedStyle(cell).color);
        };
        assert.notEqual(await colorOf(".grew"), await colorOf(".shrank"));
        assert.equal(await colorOf(".grew", "--negate"), await colorOf(".shrank"));
    },

    async "keep names and long counts whole in a narrow window"(open) {
        const url = draw(folded("a_name_of_18_cells 1 123456789012", "b 123456789012 1")) + "#view=functions";
        const viewer = await open(url, { viewport: { width: 800, height: 700 } });
        assert.ok((await viewer.texts(".rows .name")).includes("a_name_of_18_cells"));
        const overflowing = await viewer.root
            .locator(".rows .row > *")
            .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length);
        assert.equal(overflowing, 0);
    },

    async "fit a heap's growth into a laptop's window"(open) {
        const url = draw("--growth", sample("leak/info-tables.eventlog")) + "#view=functions";
        const viewer = await open(url, { viewport: { width: 1300, height: 700 } });
        assert.equal((await viewer.cells(".rows .row"))[0][3], "+1.75 MB ×22");
        assert.equal(await viewer.root.locator(".table").evaluate((table) => table.scrollWidth - table.clientWidth), 0);
    },

    async "in a diff, have every metric compared"(open) {
        const viewer = await open(draw("--diff", sample("logstats.prof"), sample("logstats-fixed.prof")));
        assert.equal(await viewer.text(".totals"), "Time: 1.20 s → 650 ms (-552 ms, -45.9%), GC not included");
        await viewer.hover("LogStats.Visitors.lookupCount");
        const rows = (await viewer.cells(".costs tr")).slice(1);
        assert.equal(rows.length, 3);
        for (const [, before, after, change] of rows) assert.deepEqual([after, change], ["0", `-${before}`]);
    },
});
