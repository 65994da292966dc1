// From a frame to its line and back, and the profile without its libraries.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { FLAG_SPAN, FLAG_USER } from "../../assets/viewer/data/contract.js";
import { canHideLibraries } from "../../assets/viewer/data/libraries.js";
import { browserSuite, draw, folded, run, sample, save } from "./harness.js";

const ROOT = ["--source-root", sample("logstats")];
const LEAK = [sample("leak/info-tables.eventlog"), "--source-root", sample("leak")];
const REPORT = sample("logstats.prof");
const EMBEDDED = draw(REPORT, ...ROOT, "--embed-source");
const ROOMY = { viewport: { width: 1300, height: 1000 } };
const LOOKUP = "LogStats.Visitors.lookupCount";

const panel = (viewer) => viewer.root.locator(".panel > div");
const line = (viewer, number) => viewer.root.locator(`.listing:visible [data-line="${number}"]`);
const chosen = (viewer) => viewer.text(".listing:visible .about-lines");
const shade = (viewer, number) => line(viewer, number).evaluate((row) => Number(row.style.getPropertyValue("--own")));

/** The sample's source, with one file edited. */
function editedRoot(edit) {
    const root = dirname(save("README", ""));
    cpSync(sample("logstats"), root, { recursive: true });
    const file = join(root, "LogStats/Visitors.hs");
    writeFileSync(file, edit(readFileSync(file, "utf8")));
    return ["--source-root", root];
}

/** Each line with figures must have the own and total cost that `--to source` gives it. */
async function assertListedAs(viewer, args) {
    const path = (await viewer.text(".panel .caption code")).split(":")[0];
    const listing = run("--to", "source", "--top", "0", ...args).split("\n\n");
    const expected = listing.find((file) => file.includes(`%  ${path}\n`)).split("\n");
    const rows = await viewer.cells(".panel .listing button.line");
    assert.ok(rows.length > 0);
    for (const [own, total, number, text] of rows) {
        const listed = expected.find((row) => row.includes(` ${number}  `) && row.endsWith(text));
        const amounts = [own, total].map((cell) => `${cell.replace(/ \S+$/, "").replace(/^~0$/, "~?0")} +\\S+%`);
        assert.match(listed, new RegExp(`^ *${amounts.join(" +")}`));
    }
}

const node = (id, ticks, entries, ...children) => ({ id, ticks, alloc: 8 * ticks, entries, children });
const CENTRES = ["MAIN.MAIN", "Main.main", "Lib.walk", "Main.step", "Lib.leaf", "Main.$wgo", "GC.GC"].map(
    (name, id) => {
        const [module, label] = name.split(".");
        const place =
            module === label ? "<built-in>" : label === "$wgo" ? "<no location info>" : `${module}.hs:${id}:1-9`;
        return { id, label, module, src_loc: place, is_caf: false };
    },
);
const MAIN = node(1, 5, 1, node(2, 10, 7, node(3, 20, 3, node(4, 15, 90))), node(3, 10, 2, node(5, 30, 4)));
const MIXED = save(
    "app.prof",
    JSON.stringify({
        program: "app",
        total_ticks: 100,
        tick_interval: 1000,
        total_alloc: 800,
        cost_centres: CENTRES,
        profile: node(0, 0, 0, MAIN, node(4, 4, 1), node(6, 6, 0)),
    }),
);

browserSuite("the source", {
    async "opens on the slow line, follows a click, and leaves the graph in place"(open) {
        const viewer = await open(EMBEDDED, ROOMY);
        await viewer.until(() => chosen(viewer), `${LOOKUP}LogStats/Visitors.hs:21`);
        assert.deepEqual([await shade(viewer, 21), await shade(viewer, 11)], [1, 0]);
        const place = await viewer.graph().boundingBox();
        await viewer.hover("LogStats.Parse.parseLine");
        assert.match(await chosen(viewer), /lookupCount/);
        await viewer.click("LogStats.Parse.parseLine");
        assert.match(await viewer.text(".panel .current >> nth=0"), /parseLine/);
        assert.deepEqual(await viewer.graph().boundingBox(), place);
    },

    async "has the listing's figures in each metric, range and census"(open) {
        const log = sample("logstats.eventlog");
        for (const [args, fragment, options] of [
            [[REPORT, ...ROOT], "metric=alloc", ["--alloc"]],
            [[sample("logstats-percent.prof"), ...ROOT], "", []],
            [[log, ...ROOT], "range=0.2,0.7", ["--start", "0.2", "--end", "0.7"]],
            [LEAK, "at=0.2&search=record", ["--at", "0.2"]],
        ]) {
            const viewer = await open(`${draw(...args, "--embed-source")}#source=1&${fragment}`, ROOMY);
            await assertListedAs(viewer, [...args, ...options]);
        }
    },

    async "shades a comparison by its change"(open) {
        const picture = draw("--diff", sample("logstats-fixed.prof"), REPORT, ...ROOT, "--embed-source");
        const viewer = await open(`${picture}#source=1`, ROOMY);
        assert.equal(await line(viewer, 21).getAttribute("data-trend"), "grew");
        assert.match(await line(viewer, 21).textContent(), /^\+305 ms/);
    },

    async "leads from a line or a top function to its frame, in every view"(open) {
        for (const view of ["normal", "reverse", "chart", "functions"]) {
            const viewer = await open(`${EMBEDDED}#view=${view}`, ROOMY);
            await line(viewer, 24).click();
            assert.equal(await viewer.text(".about strong"), "LogStats.Visitors.setCount");
            assert.match(await chosen(viewer), /setCount/);
            if (view === "functions") continue;
            await viewer.root.locator(".top .line").nth(1).click();
            assert.equal(await viewer.text(".about strong"), "LogStats.Parse.splitOn");
        }
    },

    async "of a module is its file's hottest line"(open) {
        const viewer = await open(draw(...LEAK, "--embed-source"), ROOMY);
        await viewer.click("Shop.Catalogue");
        assert.match(await chosen(viewer), /^Shop\.Catalogue has no line; .*Shop\/Catalogue\.hs:12$/);
    },

    async "and the top functions have room for long counts"(open) {
        const viewer = await open(`${EMBEDDED}#metric=entries`, ROOMY);
        await line(viewer, 24).waitFor();
        const overflows = (cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length;
        assert.equal(await viewer.root.locator(".panel .cost").evaluateAll(overflows), 0);
    },

    async "stays text"(open) {
        const markup = " -- <b>&amp;</b></script>]]><img src=x>";
        const root = editedRoot((text) => text.replace("Int -> [(Int, Int)] -> Int", `$&${markup}`));
        const viewer = await open(draw(REPORT, ...root, "--embed-source"), ROOMY);
        assert.ok((await line(viewer, 20).textContent()).endsWith(markup));
    },

    async "of a changed file says so, and has no figures"(open) {
        const root = editedRoot((text) => `-- A new first line.\n${text}`);
        const viewer = await open(draw(REPORT, ...root, "--embed-source"), ROOMY);
        await viewer.click(LOOKUP);
        assert.match(await viewer.text(".panel .remark"), /Visitors\.hs has changed since the run/);
        assert.deepEqual(await viewer.texts(".panel .listing :is(.line, .cost)"), []);
    },

    async "takes no room from a tall graph or a narrow picture until it is asked for"(open) {
        for (const viewport of [
            { width: 1300, height: 480 },
            { width: 600, height: 1100 },
        ]) {
            const viewer = await open(EMBEDDED, { viewport });
            await viewer.click("MAIN");
            assert.equal(await panel(viewer).isVisible(), false);
            if (viewport.height < 500) assert.equal((await viewer.root.locator(".panel").boundingBox()).height, 0);
            await viewer.button("Show source").click();
            await viewer.until(() => panel(viewer).isVisible(), true);
            assert.equal(await viewer.fragment(), "#source=1");
            await viewer.button("Hide source").click();
            await viewer.until(() => panel(viewer).isVisible(), false);
        }
    },

    async "is a span and a link where it is not embedded"(open) {
        const viewer = await open(draw(REPORT, ...ROOT, "--source-url", "https://example.org/{file}#L{line}"), ROOMY);
        await viewer.click(LOOKUP);
        const link = viewer.root.locator(".details").getByRole("link", { name: "Open line" });
        assert.equal(await link.getAttribute("href"), "https://example.org/LogStats/Visitors.hs#L21");
        assert.match(await viewer.text(".unquoted"), /^LogStats\/Visitors\.hs:21:.*--embed-source/);
    },

    async "of a name that GHC made is its caller's, and the name is explained"(open) {
        const viewer = await open(draw(MIXED), ROOMY);
        await viewer.click("$wgo");
        const words = /^No span; called from step atMain\.hs:3:1-9CopyThe worker of/;
        assert.match(await viewer.text(".whereabouts"), words);
        assert.equal(await chosen(viewer), "$wgo is called from step");
        await viewer.press("f");
        assert.match(await viewer.text(".whereabouts"), words);
    },
});

browserSuite("hiding libraries", {
    async "gives the figures of --hide-libraries in every view"(open) {
        const log = [sample("logstats.eventlog"), "-u", "LogStats.Parse"];
        const heap = [sample("leak/cost-centres.hp"), "-u", "Shop.Ledger"];
        for (const [args, place] of [
            [[MIXED], ""],
            [[MIXED, "--metric", "entries"], ""],
            [[sample("logstats-percent.prof")], ""],
            [["--diff", sample("logstats-fixed.prof"), REPORT], ""],
            [log, "range=0.2,0.7"],
            [heap, "at=0.2"],
            [["--trend", sample("logstats-fixed.prof"), REPORT], "at=logstats-fixed"],
        ]) {
            const viewer = await open(`${draw(...args)}#mine=1&${place}`, ROOMY);
            const filtered = await open(`${draw(...args, "--hide-libraries")}#${place}`, ROOMY);
            for (const key of "grcf") {
                const read = async (one) => {
                    await one.press(key);
                    return key === "f" ? one.cells(".rows .row, .lists .row") : one.shape();
                };
                assert.deepEqual(await read(viewer), await read(filtered), `${args} ${key}`);
            }
        }
    },

    async "is kept in the address and the history"(open) {
        const viewer = await open(draw(MIXED));
        await viewer.click("Lib.walk");
        const zoomed = await viewer.shape();
        await viewer.button("Hide libraries").click();
        assert.match(await viewer.fragment(), /^#mine=1&zoom=/);
        assert.equal(await viewer.button("Lib").isDisabled(), true);
        assert.equal(await viewer.shape(), "MAIN100 / main100 / step83 / $wgo33");
        await viewer.page.goBack();
        await viewer.until(() => viewer.shape(), zoomed);
    },

    async "keeps the zoom, and returns to the heaviest of the stacks that it joined"(open) {
        const stacks = ["Main.main;Lib.a;Main.go 1", "Main.main;Lib.b;Main.go 3", "Main.main;Main.rest;Main.go 9"];
        const viewer = await open(draw(folded(...stacks), "-u", "Main"));
        await viewer.click("Main.go", undefined, 0);
        await viewer.press("l");
        assert.equal(await viewer.shape(), "Main.main100 / Main.go100");
        await viewer.press("l");
        assert.equal(await viewer.shape(), "Main.main100 / Lib.b100 / Main.go100");
    },

    async "leaves a comparison's panel with only the functions that changed"(open) {
        const viewer = await open(draw(folded("Main.main;Lib.a 1 5", "Main.main;Main.same 2 2"), "-u", "Main"), ROOMY);
        const names = async () => (await viewer.texts(".panel .top .line .name")).join(" ");
        await viewer.until(names, "Lib.a Main.main");
        await viewer.press("l");
        await viewer.until(names, "Main.main");
    },

    async "gives a tall graph's room to the panel, and a heap's bands to the callers"(open) {
        const deep = Array.from({ length: 60 }, (_, i) => `Lib.f${i}`).join(";");
        const viewer = await open(draw(folded(`Main.main;${deep} 1`), "-u", "Main"));
        assert.equal(await panel(viewer).isVisible(), false);
        await viewer.press("l");
        await viewer.until(() => panel(viewer).isVisible(), true);
        assert.deepEqual(await viewer.texts(".panel section:not([hidden]) .name"), ["Top functions", "Main.main"]);
        assert.equal(await viewer.root.locator(".listing").isVisible(), false);

        const args = [sample("leak/cost-centres.eventlog"), "--metric", "live"];
        // Which of the slivers get a band may differ.
        const keyOf = async (url) => (await (await open(url)).texts(".key > *")).filter((text) => /MB$/.test(text));
        const key = (await keyOf(`${draw(...args)}#mine=1`)).sort();
        assert.equal(key.length, 2);
        assert.deepEqual(key, (await keyOf(draw(...args, "--hide-libraries"))).sort());
    },

    async "is absent when only threads and spans are the user's"() {
        const withLibrary = (flags) => ({ frames: [flags, 0].map((each) => ["name", 0, -1, each]) });
        assert.equal(canHideLibraries(withLibrary(FLAG_USER)), true);
        assert.equal(canHideLibraries(withLibrary(FLAG_USER | FLAG_SPAN)), false);
    },

    async "is absent when all or nothing is the user's"(open) {
        for (const stack of ["Main.main;Main.go 1", "Lib.walk;Lib.leaf 1"]) {
            const viewer = await open(`${draw(folded(stack), "-u", "Main")}#mine=1`);
            await viewer.press("l");
            assert.equal(await viewer.button("Hide libraries").count(), 0);
            assert.equal((await viewer.boxes()).filter(({ label }) => label !== "all").length, 2);
        }
    },
});
