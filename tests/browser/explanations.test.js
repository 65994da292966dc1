// Where a figure or a view could mislead, the viewer says why.
import assert from "node:assert/strict";
import { browserSuite, draw, run, sample, save } from "./harness.js";

const node = (id, ticks, alloc, entries, ...children) => ({ id, ticks, alloc, entries, children });
const centres = ["Main.main", "Main.idle", "Lib.walk", "Lib.leaf", "Main.go", "Main.go"].map((name, id) => {
    const [module, label] = name.split(".");
    return { id, label, module, src_loc: `src/${module}.hs:${id}:1-9`, is_caf: false };
});
const walk = node(2, 10, 80, 7, node(3, 10, 80, 500));
const profile = node(0, 10, 80, 1, node(1, 40, 0, 1), node(4, 5, 8, 1, walk), node(5, 4, 8, 1));
const REPORT = save(
    "app.prof",
    JSON.stringify({
        program: "app",
        total_ticks: 79,
        tick_interval: 1000,
        total_alloc: 256,
        cost_centres: centres,
        profile,
    }),
);
const PICTURE = draw(REPORT);
const fill = (viewer, text) => viewer.root.getByRole("searchbox").fill(text);
const choose = (viewer, name) => viewer.root.locator(".rows").getByRole("gridcell", { name, exact: true }).click();

browserSuite("the viewer explains", {
    async "a match with no cost, and one outside the pressed legend entry"(open) {
        const viewer = await open(`${PICTURE}#metric=alloc&search=idle`);
        assert.equal(await viewer.text(".matched"), "1 match, with no cost in Allocation");
        await viewer.button("Your code").click();
        await fill(viewer, "leaf");
        assert.equal(await viewer.text(".matched"), "1 match, but none in Your code");
    },

    async "a zoom that has no cost in the new metric, and returns to it"(open) {
        const viewer = await open(PICTURE);
        await viewer.click("idle");
        await viewer.press("2");
        assert.equal(
            await viewer.text("[role=status].remark"),
            "idle has no cost here in Allocation, so this is main.",
        );
        await viewer.press("1");
        assert.equal(await viewer.text("[role=status].remark"), "");
        assert.equal(await viewer.shape(), "main100 / idle100");
    },

    async "which of two namesakes a row is, and drops a chosen row that a search leaves out"(open) {
        const viewer = await open(`${PICTURE}#view=functions`);
        await choose(viewer, "Lib.leaf");
        await fill(viewer, "Main.go");
        assert.deepEqual(await viewer.texts(".rows .place"), ["Main.hs:4:1-9", "Main.hs:5:1-9"]);
        assert.deepEqual([await viewer.text(".chosen h2"), await viewer.text(".about strong")], ["go", "Main.go"]);
        await viewer.root.locator(".lists").getByText("Lib.walk").click();
        assert.equal(await viewer.text(".about strong"), "Lib.walk");
    },

    async "who calls a function, how often, and from where in the user's code"(open) {
        const viewer = await open(`${PICTURE}#view=functions`);
        await choose(viewer, "Lib.leaf");
        assert.deepEqual(
            (await viewer.cells(".lists .row")).map((row) => row.join("|")),
            [
                "Callers|Total|Calls",
                "Lib.walk|10.0 ms 100.00%|500",
                "Callees|Total|Calls",
                "From your code|Total",
                "go Main.hs:4:1-9|10.0 ms 100.00%",
            ],
        );
        await choose(viewer, "Lib.walk");
        await viewer.button("Graphs").click();
        await viewer.hover("go", "Callers");
        assert.deepEqual((await viewer.cells(".costs tr")).at(-1), ["Calls", "7"]);
    },

    async "the unnamed cost of a rounded report"(open) {
        const file = sample("logstats-percent.prof");
        assert.match(run("--alloc", "--to", "folded", file), /too small to name/);
        const viewer = await open(`${draw("--alloc", file)}#search=too+small`);
        await viewer.press("n");
        assert.match(await viewer.text(".about .remark"), /rounds to 0\.0%/);
    },
});
