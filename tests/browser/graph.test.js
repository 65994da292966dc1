// Zoom, views, search, details, links and keys, by real clicks and key presses.
import assert from "node:assert/strict";
import { browserSuite, draw, folded, run, sample } from "./harness.js";

const SMALL = draw(folded("main 10", "main;a 10", "main;a;x 20", "main;b;x 15", "main;b;y 35", "main;b;y;b 10"));
const WHOLE = "main100 / a30 b60 / x20 x15 y45 / b10";
const THIN = draw(folded("main;big 999000", "main;mid;more 99000", "main;mid;small;speck 300", "main;mid;small 200"));
const REPORT = draw(sample("logstats.prof"));
const chain = (depth) => Array.from({ length: depth }, (_, i) => `f${i}`).join(";");

browserSuite("the graph", {
    async "zooms by click, keeps ancestors, and undoes with Esc, Back and the button"(open) {
        const viewer = await open(SMALL);
        const atB = "main100 / b100 / x25 y75 / b17";
        assert.equal(await viewer.shape(), WHOLE);
        await viewer.click("b");
        assert.equal(await viewer.shape(), atB);
        await viewer.click("y");
        assert.equal(await viewer.shape(), "main100 / b100 / y100 / b22");
        await viewer.page.goBack();
        await viewer.until(() => viewer.shape(), atB);
        await viewer.click("x");
        await viewer.press("Escape");
        assert.equal(await viewer.shape(), atB);
        await viewer.button("Reset zoom").click();
        assert.equal(await viewer.shape(), WHOLE);
        await viewer.until(viewer.fragment, "");
    },

    async "reveals frames that were too thin"(open) {
        const viewer = await open(THIN);
        assert.equal(await viewer.shape(), "main100 / big91 mid9 / more9 0");
        await viewer.click("mid");
        assert.equal(await viewer.shape(), "main100 / mid100 / more99 1 / 0");
        await viewer.press("ArrowUp", "ArrowRight", "Enter");
        assert.equal(await viewer.shape(), "main100 / mid100 / small100 / speck60");
    },

    async "follows the window's width"(open) {
        const viewer = await open(SMALL);
        await viewer.page.setViewportSize({ width: 832, height: 500 });
        await viewer.until(async () => (await viewer.boxes())[0].width, 800);
        assert.equal(await viewer.shape(), WHOLE);
    },

    async "switches view and order"(open) {
        const viewer = await open(SMALL);
        await viewer.button("Heaviest first").click();
        assert.equal(await viewer.shape(), "main100 / b60 a30 / y45 x15 x20 / b10");
        await viewer.press("h", "r");
        assert.equal(
            await viewer.shape(),
            "all100 / a10 b10 main10 x35 y35 / main10 y10 a20 b15 b35 / b10 main20 main15 main35 / main10",
        );
        await viewer.button("Graph").click();
        const rootIsOnTop = async () =>
            (await viewer.box("main").boundingBox()).y < (await viewer.box("y").boundingBox()).y;
        assert.equal(await rootIsOnTop(), false);
        await viewer.button("Icicle").click();
        assert.equal(await rootIsOnTop(), true);
    },

    async "keeps the zoom when the metric changes"(open) {
        const viewer = await open(REPORT);
        await viewer.click("LogStats.Parse.parseLine");
        const inTime = await viewer.shape();
        await viewer.button("Allocation").click();
        assert.match(await viewer.text(".totals"), /^Allocation: [\d.]+ GB$/);
        assert.match(await viewer.shape(), /parseLine100 \/ /);
        assert.notEqual(await viewer.shape(), inTime);
        await viewer.press("m");
        assert.match(await viewer.text(".totals"), /^Calls/);
        await viewer.press("1");
        assert.equal(await viewer.shape(), inTime);
    },

    async "counts nested matches once, of the whole and of the zoom"(open) {
        const viewer = await open(SMALL);
        await viewer.press("/");
        await viewer.page.keyboard.type("^b$");
        assert.equal(await viewer.text(".matched"), "Matched 60 samples · 60.00% of all");
        assert.deepEqual(await viewer.texts(".box.match"), ["b", "b"]);
        await viewer.click("y");
        assert.equal(await viewer.text(".matched"), "Matched 60 samples · 60.00% of all · 22.22% of zoom");
        await viewer.press("r");
        await viewer.click("x");
        assert.equal(await viewer.text(".matched"), "Matched 60 samples · 60.00% of all · 42.86% of zoom");
    },

    async "takes an unfinished pattern as text, and searches modules and paths"(open) {
        const viewer = await open(REPORT);
        const matched = async (text) => {
            await viewer.root.getByRole("searchbox").fill(text);
            return viewer.text(".matched");
        };
        assert.equal(await matched("parse(["), "No matches");
        assert.equal(await matched("LogStats/Geo.hs"), await matched("^LogStats.Geo$"));
        assert.match(await viewer.text(".matched"), /^Matched 77\.0 ms/);
        await viewer.press("Escape");
        assert.equal(await viewer.text(".matched"), "");
    },

    async "steps through matches, heaviest first, and zooms to thin ones"(open) {
        const viewer = await open(`${THIN}#search=speck|more`);
        assert.equal(await viewer.text(".matched"), "Matched 99,300 samples · 9.04% of all");
        await viewer.press("/", "Enter");
        assert.deepEqual([await viewer.text(".position"), await viewer.text(".about strong")], ["1 of 2", "more"]);
        await viewer.button("Next match").click();
        assert.deepEqual([await viewer.text(".position"), await viewer.text(".about strong")], ["2 of 2", "speck"]);
        assert.match(await viewer.shape(), /speck60$/);
        await viewer.press("N");
        assert.equal(await viewer.text(".position"), "1 of 2");
    },

    async "gives details on hover, and outlines the function's other frames"(open) {
        const viewer = await open(SMALL);
        await viewer.click("b");
        await viewer.hover("b", undefined, 1);
        assert.deepEqual(await viewer.texts(".facts span"), ["10.00% of all", "16.67% of zoom", "22.22% of parent"]);
        assert.equal(await viewer.text(".tooltip"), "b10 samples · 10.00%");
        assert.equal((await viewer.root.locator(".flame .kin").getAttribute("d")).match(/M/g).length, 2);
        await viewer.hover("y");
        assert.deepEqual((await viewer.cells(".costs tr"))[1].slice(1), ["35", "45"]);
    },

    async "gives every metric, and copies the source position"(open) {
        const viewer = await open(REPORT, { permissions: ["clipboard-read", "clipboard-write"] });
        const name = "LogStats.Visitors.lookupCount";
        const { src, self, entries } = JSON.parse(run("--to", "json", sample("logstats.prof"))).functions.find(
            (row) => row.name === name,
        );
        await viewer.click(name);
        const rows = await viewer.cells(".costs tr");
        assert.deepEqual(
            rows.map((row) => row[0]),
            ["", "Time", "Allocation", "Calls"],
        );
        assert.deepEqual([rows[1][1], rows[3][1]], [`${self} ms`, entries.toLocaleString("en")]);
        await viewer.button("Copy").click();
        await viewer.button("Copied").waitFor();
        assert.equal(await viewer.page.evaluate(() => navigator.clipboard.readText()), src);
    },

    async "hides the runtime as --hide-runtime does, where there is any"(open) {
        const viewer = await open(draw(sample("logstats-json.prof")));
        const filtered = await open(draw("--hide-runtime", sample("logstats-json.prof")));
        assert.notEqual(await viewer.shape(), await filtered.shape());
        await viewer.button("Hide runtime").click();
        assert.equal(await viewer.shape(), await filtered.shape());
        assert.equal(await viewer.text(".totals"), await filtered.text(".totals"));
        assert.equal(await filtered.button("Hide runtime").count(), 0);
    },

    async "highlights a legend entry's frames"(open) {
        const viewer = await open(draw(folded("main;mine_[j] 30", "main;theirs_[k] 70")));
        const entry = viewer.root.locator(".legend button").first();
        await entry.click();
        assert.deepEqual(await viewer.texts(".box.match"), ["mine"]);
        assert.equal(await viewer.text(".matched"), "Matched 30 samples · 30.00% of all");
        await entry.click();
        assert.deepEqual(await viewer.texts(".box.faded"), []);
    },

    async "restores its state from a link, and ignores nonsense in one"(open) {
        const viewer = await open(REPORT);
        await viewer.press("2", "r", "i", "h", "ArrowDown", "ArrowDown", "Enter", "/", "g", "o");
        assert.match(await viewer.fragment(), /^#metric=alloc&view=reverse&icicle=1&heaviest=1&search=go&zoom=\d+$/);
        const linked = await open(viewer.page.url());
        assert.equal(await linked.shape(), await viewer.shape());
        assert.equal(await linked.text(".matched"), await viewer.text(".matched"));
        const odd = await open(`${SMALL}#metric=x&view=x&range=2,1&at=x&zoom=999.1&legend=7&function=-3&%zz`);
        assert.equal(await odd.shape(), WHOLE);
    },

    async "is walked by keyboard, aloud, and explains its keys"(open) {
        const viewer = await open(SMALL);
        await viewer.press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowLeft");
        assert.equal(await viewer.text(".spoken"), "x, 15 samples · 15.00%");
        await viewer.press("ArrowLeft", "ArrowDown", "Enter");
        assert.equal(await viewer.shape(), "main100 / a100 / x67");
        await viewer.press("?");
        assert.match(await viewer.root.getByRole("dialog").textContent(), /Reset the zoom/);
        await viewer.press("Tab", "Tab");
        assert.equal(await viewer.text(":focus"), "Close");
        await viewer.press("Escape");
        assert.equal(await viewer.root.getByRole("dialog").count(), 0);
        assert.equal(await viewer.shape(), "main100 / a100 / x67");
    },

    async "opens a 50,000-deep chain at its root, and draws only what is in view"(open) {
        const viewer = await open(draw(folded(`${chain(50_000)} 1`)));
        const inView = async (locator) => {
            const { y, height } = await locator.boundingBox();
            return y >= 0 && y + height <= 700;
        };
        assert.ok((await inView(viewer.box("f0"))) && (await inView(viewer.root.locator(".details"))));
        await viewer.hover("f9");
        await viewer.page.mouse.wheel(0, -18_000);
        await viewer.box("f1010").waitFor();
        assert.ok(await inView(viewer.button("Reverse")));
        await viewer.root.getByRole("searchbox").fill("f49999");
        await viewer.press("Enter");
        assert.ok(await inView(viewer.box("f49999")));
        assert.ok((await viewer.page.locator("*").count()) < 600);
        await viewer.button("Reverse").click();
        assert.match(await viewer.shape(), /^f49999100 \/ f49998100/);
    },
});
