// Opening, zooming, searching and dragging in the engines other than Chromium's, by real clicks and
// keys. The command line supplies the figures. Screenshots go in the folder that SCREENSHOTS names.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { draw, run, sample } from "../harness.js";
import { launchFirefox } from "./firefox.js";
import { ESCAPE, Page } from "./page.js";
import { eventually } from "./processes.js";
import { launchWebKit } from "./webkit.js";

const LOG = sample("logstats.eventlog");
const [LINE, AGENT] = ["LogStats.Parse.parseLine", "LogStats.Parse.parseAgent"];

/** The ticks of the whole, and of a function with its callees. */
function figures(...args) {
    const { total, functions } = JSON.parse(run("--to", "json", ...args, LOG));
    return { total, of: (name) => functions.find((entry) => entry.name === name).total };
}

const expectNear = (actual, expected, margin) =>
    assert.ok(Math.abs(actual - expected) <= margin, `${actual} is not within ${margin} of ${expected}`);

const expectShare = (page, label, share) =>
    eventually(async () => {
        const [box, root] = [await page.place(".box", label), await page.place(".box", "MAIN")];
        expectNear(box.width, share * root.width, 2);
    });

async function expectFigures(page, { total, of }) {
    await expectShare(page, "GC", of("GC") / total);
    assert.equal((await page.text(".totals")).split(" in ")[1], `${total.toLocaleString("en")} ticks`);
}

const TESTS = {
    opens: (page) => expectFigures(page, figures()),

    async zooms(page) {
        const { total, of } = figures();
        await page.click(".box", LINE);
        await expectShare(page, LINE, 1);
        await expectShare(page, AGENT, of(AGENT) / of(LINE));
        await page.screenshot("zoom");
        await page.type(ESCAPE);
        await expectShare(page, LINE, of(LINE) / total);
    },

    async searches(page) {
        const { total, of } = figures();
        const percent = ((100 * of(LINE)) / total).toFixed(2);
        await page.type("/parseLine$");
        await eventually(async () =>
            assert.equal(await page.text(".matched"), `Matched ${of(LINE)} ms · ${percent}% of all`),
        );
        assert.equal(await page.text(".box.match"), LINE);
        await page.screenshot("search");
    },

    async "drags a range on the overview"(page) {
        const rangeAfterDrag = async (from, to, earlier) => {
            await page.drag(".well", from, to);
            return eventually(async () => {
                const range = (await page.linked("range")).split(",");
                assert.notDeepEqual(range, earlier);
                return range;
            });
        };
        const first = await rangeAfterDrag(0.1, 0.5);
        const [start, end] = await rangeAfterDrag(0.7, 0.3, first);
        // The second is as long as the first, and begins at its middle.
        expectNear(Number(start), (Number(first[0]) + Number(first[1])) / 2, 0.02);
        expectNear(end - start, first[1] - first[0], 0.02);
        await expectFigures(page, figures("--start", start, "--end", end));
        await page.screenshot("range");
    },
};

for (const [engine, launch] of Object.entries({ firefox: launchFirefox, webkit: launchWebKit })) {
    describe(engine, () => {
        const home = mkdtempSync(join(tmpdir(), "ghcflame-"));
        const endings = [() => rmSync(home, { recursive: true, force: true, maxRetries: 5 })];
        const folder = process.env.SCREENSHOTS ?? home;
        let page;
        before(async () => {
            mkdirSync(folder, { recursive: true });
            const driver = await launch(home, (ending) => endings.unshift(ending));
            await driver.resize(1280, 900);
            page = new Page(driver, (name, png) => writeFileSync(join(folder, `${engine}-${name}.png`), png));
        });
        after(async () => {
            // One that fails must not leave the other processes running.
            for (const ending of endings) await Promise.resolve().then(ending).catch(console.error);
        });
        for (const [name, body] of Object.entries(TESTS)) {
            it(name, { timeout: 300_000 }, async () => {
                await page.open(draw(LOG));
                await body(page);
                assert.deepEqual(await page.faults(), []);
            });
        }
    });
}
