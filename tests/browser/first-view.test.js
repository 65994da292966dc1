// The script's first view is the static picture: the same boxes, colours and labels.
import assert from "node:assert/strict";
import { browserSuite, draw, folded, sample } from "./harness.js";
import { randomStacks } from "./random.js";

const TALL = { viewport: { width: 1200, height: 2000 } };
const MARGIN_OF_ROUNDING = 0.011;

/** Runs in the page. */
function readStaticBoxes() {
    return [...document.querySelectorAll(".frames rect:first-of-type")].map((rect) => {
        const [x, y, width] = ["x", "y", "width"].map((name) => Number(rect.getAttribute(name)));
        const label = rect.parentNode.querySelector("text")?.textContent ?? "";
        return {
            x,
            y,
            width,
            fill: rect.getAttribute("fill"),
            label,
            gone: rect.parentNode.querySelectorAll("rect").length > 1,
        };
    });
}

/** Numbers the rows from the top, and sorts by row and x. */
function inRows(boxes) {
    const tops = [...new Set(boxes.map(({ y }) => y))].sort((a, b) => a - b);
    return boxes.map((box) => ({ ...box, row: tops.indexOf(box.y) })).sort((a, b) => a.row - b.row || a.x - b.x);
}

const sameAsStatic =
    (...args) =>
    async (open) => {
        const url = draw(...args);
        const blocked = await open(url, { javaScriptEnabled: false });
        const expected = inRows(await blocked.page.evaluate(readStaticBoxes));
        const drawn = inRows(await (await open(url, TALL)).boxes());
        assert.ok(expected.length > 3);
        assert.equal(drawn.length, expected.length);
        expected.forEach(({ row, x, width, fill, label, gone }, i) => {
            const box = drawn[i];
            assert.deepEqual([box.row, box.fill, box.label, box.gone ?? gone], [row, fill, label, gone]);
            assert.ok(
                Math.max(Math.abs(box.x - x), Math.abs(box.width - width)) < MARGIN_OF_ROUNDING,
                `${label} at ${x}`,
            );
        });
    };

const stacks = (seed) => folded(...randomStacks(seed, 400).map(([stack, cost]) => `${stack.join(";")} ${cost}`));
const [report, fixed] = [sample("logstats.prof"), sample("logstats-fixed.prof")];

browserSuite("the first view equals the static one", {
    "for time": sameAsStatic(report),
    "for allocation, as an icicle with source positions": sameAsStatic("--alloc", "--inverted", "-S", report),
    "for calls, reversed": sameAsStatic("--entries", "--reverse", report),
    "for estimates": sameAsStatic(sample("logstats-percent.prof")),
    "for a diff": sameAsStatic("--diff", report, fixed),
    "for a reversed diff": sameAsStatic("--reverse", "--diff", stacks(1), stacks(2)),
    "for awkward names": sameAsStatic(stacks(3)),
    "with the user's geometry": sameAsStatic(
        ..."--height 24 --fontsize 14 --minwidth 1% --total 900000".split(" "),
        stacks(4),
    ),
    "for a chart with lanes": sameAsStatic("--flamechart", sample("logstats.eventlog")),
    "for a chart of every call": sameAsStatic("--flamechart", "--inverted", sample("mandel-basic.xray")),
    "for a chart in input order": sameAsStatic("--flamechart", stacks(5)),
    "for a chart with a larger total": sameAsStatic("--flamechart", "--total", "10", folded("a;b 1", "a;c 2", "a;b 3")),
});
