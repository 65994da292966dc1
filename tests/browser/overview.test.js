// The overview: what is picked on it gives the figures that the command line would.
import assert from "node:assert/strict";
import { browserSuite, draw, folded, run, sample, save } from "./harness.js";

const [LOG, POOL] = [sample("leak/cost-centres.eventlog"), sample("pool/n2.eventlog")];

/** A table that never changes, a slow leak, and a buffer that comes and goes at 3 s. */
const bandsAt = (time) => `Table\t900000\nLeak\t${1000 * (time + 1)}\n${time === 3 ? "Buffer\t5000\n" : ""}`;
const census = (time) => `BEGIN_SAMPLE ${time}\n${bandsAt(time)}END_SAMPLE ${time}\n`;
const HEADER = 'JOB "app"\nDATE "today"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n';
const HEAP = save("app.hp", HEADER + [1, 2, 3, 4, 5, 6, 7, 8, 9].map(census).join(""));
const RUNS = [10, 40, 20].map((cost, i) => save(`v${i + 1}.folded`, `m;a ${cost}\nm;b 10\n`));

const strip = (viewer, index = 0) => viewer.root.locator(".well").nth(index);
const linked = async (viewer, key) => new URLSearchParams((await viewer.fragment()).slice(1)).get(key);
const click = (viewer, across, index) => viewer.drag(strip(viewer, index), across, across);

/** The totals and each function's figures. */
async function figuresOf(viewer) {
    await viewer.press("f");
    return [await viewer.text(".totals"), (await viewer.cells(".rows .row")).sort()];
}

const rangeIsExact =
    (file, ...args) =>
    async (open) => {
        const options = { viewport: { width: 1200, height: 2000 } };
        const viewer = await open(draw(...args, file), options);
        const whole = await viewer.text(".totals");
        await viewer.drag(strip(viewer), 0.62, 0.27);
        assert.notEqual(await viewer.text(".totals"), whole);
        const [start, end] = (await linked(viewer, "range")).split(",");
        const cut = await open(draw(...args, "--start", start, "--end", end, file), options);
        assert.deepEqual(await figuresOf(viewer), await figuresOf(cut));
    };

browserSuite("a range has the figures of --start and --end", {
    "for samples": rangeIsExact(LOG),
    "for stretches": rangeIsExact(POOL),
    "for waits that overlap": rangeIsExact(POOL, "--metric", "blocked"),
    "for bins of samples": rangeIsExact(sample("logstats.eventlog"), "--max-samples", "200"),
    "for bins of stretches": rangeIsExact(POOL, "--max-samples", "300"),
    "for calls": rangeIsExact(sample("mandel-basic.xray")),
});

browserSuite("the overview", {
    async "shows a finding only while it is true, and Esc cancels a drag or undoes it"(open) {
        const viewer = await open(draw(POOL));
        const finding = await viewer.text(".finding");
        await viewer.drag(strip(viewer), 0.2, 0.4);
        const link = await viewer.fragment();
        assert.match(await viewer.text(".finding"), /^From [\d.]+ m?s to [\d.]+ m?s$/);
        await viewer.drag(strip(viewer), 0.5, 0.9, { meanwhile: () => viewer.press("Escape") });
        assert.equal(await viewer.fragment(), link);
        await viewer.press("Escape");
        assert.equal(await viewer.text(".finding"), finding);
    },

    async "chooses a marker's phase by a click, and ranges by keys"(open) {
        const viewer = await open(draw(LOG));
        await click(viewer, 0.5);
        const [, name] = (await viewer.text(".finding")).match(/^“(.+)”, from/);
        const [, end] = (await linked(viewer, "range")).split(",");
        const { total } = JSON.parse(run("--to", "json", "--start", name, "--end", end, LOG));
        assert.ok((await viewer.text(".totals")).endsWith(` in ${total.toLocaleString("en")} ticks`));
        await viewer.press("0", "o", "ArrowRight");
        const ends = async () => ((await linked(viewer, "range")) ?? "").split(",").map(Number);
        const [from, to] = await ends();
        await viewer.press("ArrowRight", "Shift+ArrowRight");
        await viewer.until(
            async () => (await ends()).map((time) => ((time - from) / (to - from)).toFixed(2)).join(),
            "0.25,1.50",
        );
    },

    async "names the band under the pointer, and leads to a small strip's metric"(open) {
        const heap = await open(draw(HEAP));
        await heap.pointAt(strip(heap), 0.5);
        assert.match(await heap.text(".tooltip"), /^Table900 kB · 99\.34% at 5 s/);
        const viewer = await open(draw(LOG));
        await click(viewer, 0.5, 1);
        assert.equal(await linked(viewer, "metric"), "live");
        assert.match(await viewer.text(".finding"), /^(The census|Peak .*) at /);
    },

    async "chooses a census by a click, by arrows and by a link, and compares two by a drag"(open) {
        const url = draw(HEAP);
        const viewer = await open(url);
        assert.match(await viewer.text(".finding"), /^Peak 910 kB at 9/);
        await viewer.press("ArrowLeft");
        assert.equal(await viewer.text(".finding"), "The census at 8 s");
        assert.equal(await viewer.text(".totals"), "Live heap by closure type: 909 kB");
        await click(viewer, 0.26);
        assert.deepEqual(await viewer.texts(".key small"), ["4.00 kB", "5.00 kB", "900 kB"]);
        await viewer.drag(strip(viewer), 0.76, 0.26);
        await viewer.until(viewer.fragment, "#at=7&from=3");
        const grown = await open(draw("--growth", "--start", "3", "--at", "7", HEAP));
        assert.equal(await viewer.text(".totals"), await grown.text(".totals"));
        assert.deepEqual(await viewer.boxes(), await grown.boxes());
        await viewer.page.evaluate(() => history.back());
        await viewer.until(() => viewer.text(".finding"), "The census at 3 s");
        assert.equal(await (await open(`${url}#at=6.8&from=3`)).text(".finding"), "What changed from 3 s to 7 s");
    },

    async "ranks a slow leak above a large table"(open) {
        const viewer = await open(`${draw(HEAP)}#view=functions`);
        const names = async () => (await viewer.cells(".rows .row")).map(([name]) => name).join();
        assert.equal(await names(), "Table,Leak,runtime,Buffer");
        await viewer.button("Growth").click();
        assert.equal(await names(), "Leak,Buffer,runtime,Table");
        assert.equal(await viewer.root.locator(".spark").count(), 4);
    },

    async "is narrowed by a search, the key and a zoom"(open) {
        const viewer = await open(draw(HEAP));
        const bands = () => viewer.root.locator(".drawing path[fill]").count();
        assert.equal(await bands(), 3);
        await viewer.press("/", "L", "e");
        assert.deepEqual([await bands(), await viewer.texts(".haloed")], [1, ["5.00 kB", "10.0 kB"]]);
        await viewer.press("Escape");
        await viewer.root.locator(".key button", { hasText: "Buffer" }).click();
        assert.equal(await bands(), 1);
        await viewer.press("Escape");
        assert.equal(await bands(), 3);
        await viewer.click("Table");
        assert.equal(await bands(), 1);
    },

    async "chooses a run, and compares two"(open) {
        const viewer = await open(draw("--trend", ...RUNS));
        await click(viewer, 0.5);
        assert.deepEqual([await viewer.fragment(), await viewer.shape()], ["#at=v2.folded", "m100 / a80 b20"]);
        await viewer.press("Shift+ArrowLeft");
        assert.equal(await viewer.text(".finding"), "What changed from v1.folded to v2.folded");
        assert.match(await viewer.text(".totals"), /20 → 50 .*\(\+30, \+150\.0%\)/);
    },

    async "is absent without times"(open) {
        const viewer = await open(`${draw(folded("a;b 1"))}#at=1&from=0`);
        assert.equal(await viewer.root.locator(".overview").isHidden(), true);
        assert.equal(await viewer.shape(), "a100 / b100");
    },
});
