// The script's first view is the static picture: the same heading, overview, axis, boxes, colours
// and labels. Its table is that of `--to json`.
import assert from "node:assert/strict";
import { browserSuite, draw, folded, run, sample } from "./harness.js";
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

/** Runs in the page. */
function readStaticWords() {
    const texts = (selector) => [...document.querySelectorAll(selector)].map((text) => text.textContent);
    return {
        totals: texts(".summary").join(" "),
        finding: texts(".finding").join(" "),
        axis: texts(".static > .grid + .muted"),
    };
}

/** Runs in the page, on either picture. Places count from the corner of the first strip. */
function readOverview() {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const corner = document.querySelector(".well")?.getBBox();
    const outline = (path) => {
        const length = path.getTotalLength();
        const points = [0.2, 0.4, 0.6, 0.8].map((share) => path.getPointAtLength(share * length));
        const { x, y, width, height } = path.getBBox();
        return [...[{ x, y }, ...points].flatMap((point) => [point.x - corner.x, point.y - corner.y]), width, height];
    };
    // The static key's swatches stand to the right of the strips.
    const bands = all(".overview path[fill]").filter((path) => path.getBBox().x < corner.x + corner.width);
    const isKey = (text) => text.matches(".key *") || text.getAttribute("x") > corner.x + corner.width + 30;
    const words = all(".overview text, .key .label, .key small");
    return {
        fills: bands.map((path) => path.getAttribute("fill")),
        lengths: [...bands, ...all(".overview :is(.well, .pin, .marker)")].map(outline),
        key: words.filter(isKey).map((text) => text.textContent.replace(/^0 B$/, "0")),
        labels: words.filter((text) => !isKey(text)).map((text) => text.textContent),
    };
}

async function expectSameOverview(blocked, viewer, isChart) {
    const [expected, drawn] = await Promise.all([blocked, viewer].map(({ page }) => page.evaluate(readOverview)));
    assert.deepEqual([drawn.fills, drawn.key], [expected.fills, expected.key]);
    // Above a chart, the static overview has no axis of its own.
    assert.deepEqual(isChart ? drawn.labels.slice(0, expected.labels.length) : drawn.labels, expected.labels);
    assert.equal(drawn.lengths.length, expected.lengths.length);
    // The static paths have one decimal, which adds up along them.
    expected.lengths.forEach((lengths, path) =>
        lengths.forEach((length, i) =>
            assert.ok(
                Math.abs(drawn.lengths[path][i] - length) < 1.5,
                `path ${path}: ${drawn.lengths[path]}, not ${lengths}`,
            ),
        ),
    );
}

/** Runs in the page, on either picture: the x and the width of each grey band. */
function readCrowds() {
    const drawn = document.querySelector(".crowd")?.getAttribute("d") ?? "";
    const fixed = [...document.querySelectorAll("rect.muted")].map((rect) =>
        ["x", "width"].map((name) => rect.getAttribute(name)),
    );
    const places = [...fixed, ...[...drawn.matchAll(/M(\S+) \S+?h(\S+?)v/g)].map((match) => match.slice(1))];
    return places
        .map((place) => place.map(Number))
        .sort((a, b) => a[0] - b[0] || a[1] - b[1])
        .flat();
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
        const viewer = await open(url, TALL);
        const drawn = inRows(await viewer.boxes());
        const words = await blocked.page.evaluate(readStaticWords);
        assert.deepEqual(
            {
                totals: await viewer.text(".totals"),
                finding: (await viewer.texts(".finding")).join(),
                axis: await viewer.texts(".axis span:not(:empty)"),
            },
            words,
        );
        await expectSameOverview(blocked, viewer, args.includes("--flamechart"));
        const [crowds, drawnCrowds] = await Promise.all([blocked, viewer].map(({ page }) => page.evaluate(readCrowds)));
        assert.equal(drawnCrowds.length, crowds.length);
        crowds.forEach((length, i) => assert.ok(Math.abs(drawnCrowds[i] - length) < MARGIN_OF_ROUNDING));
        assert.ok(expected.length > 3);
        assert.equal(drawn.length, expected.length);
        expected.forEach(({ row, x, width, fill, label, gone }, i) => {
            const box = drawn[i];
            assert.deepEqual([box.row, box.fill, box.label, box.gone], [row, fill, label, gone]);
            assert.ok(
                Math.max(Math.abs(box.x - x), Math.abs(box.width - width)) < MARGIN_OF_ROUNDING,
                `${label} at ${x}`,
            );
        });
    };

/** Whether a cell such as "~1.23 s 4.00%" gives `count` to the digits that it shows. */
function showsCount(cell, count, nanoseconds) {
    const [, digits, unit] = cell.replaceAll(",", "").match(/^~?([-+]?[\d.]+)(?: ([nµm]?s|[kMG]?B)\b)?/);
    const sizes = { ns: 1, µs: 1e3, ms: 1e6, s: 1e9, B: 1, kB: 1e3, MB: 1e6, GB: 1e9 };
    const size = unit ? sizes[unit] / (unit.endsWith("s") ? nanoseconds : 1) : 1;
    const lastDigit = unit ? 10 ** -(digits.split(".")[1]?.length ?? 0) : 0;
    return Math.abs(digits * size - count) <= 0.5001 * lastDigit * size;
}

const sameAsJson =
    (...args) =>
    async (open) => {
        const { functions, unit_ns, base_total } = JSON.parse(run("--to", "json", "--top", "0", ...args));
        const viewer = await open(`${draw(...args)}#view=functions`, { viewport: { width: 2400, height: 5000 } });
        const rows = await viewer.cells(".rows .row");
        const members =
            base_total === undefined
                ? ["self", "total", "entries"]
                : ["base_self", "self", "self_change", "total", "total_change"];
        assert.ok(rows.length > 1);
        assert.deepEqual(
            rows.map(([name]) => name),
            functions.map(({ name }) => name),
        );
        rows.forEach(([name, ...cells], row) =>
            cells.forEach((cell, i) =>
                assert.ok(showsCount(cell, functions[row][members[i]], unit_ns), `${name}: ${cell}`),
            ),
        );
    };

const stacks = (seed) => folded(...randomStacks(seed, 400).map(([stack, cost]) => `${stack.join(";")} ${cost}`));
const FRACTIONS = folded("a;b 0.004", "a;c;d 0.0005");
const [report, fixed] = [sample("logstats.prof"), sample("logstats-fixed.prof")];

browserSuite("the first view equals the static one", {
    "for time": sameAsStatic(report),
    "for allocation, as an icicle with source positions": sameAsStatic("--alloc", "--inverted", "-S", report),
    "for calls, reversed": sameAsStatic("--entries", "--reverse", report),
    "for estimates": sameAsStatic(sample("logstats-percent.prof")),
    "for a diff": sameAsStatic("--diff", report, fixed),
    "for a reversed diff": sameAsStatic("--reverse", "--diff", stacks(1), stacks(2)),
    "for a diff of counts": sameAsStatic("--diff", stacks(1), stacks(2)),
    "for small fractions": sameAsStatic(FRACTIONS),
    "for scaled counts": sameAsStatic("--factor", "0.37", stacks(3)),
    "for awkward names": sameAsStatic(stacks(3)),
    "with the user's geometry": sameAsStatic(
        ..."--height 24 --fontsize 14 --minwidth 1% --total 900000".split(" "),
        stacks(4),
    ),
    "for a chart with lanes": sameAsStatic("--flamechart", sample("logstats.eventlog")),
    "for a chart of every call": sameAsStatic("--flamechart", "--inverted", sample("mandel-basic.xray")),
    "for a chart with grey bands": sameAsStatic("--flamechart", "--minwidth", "3", sample("mandel-basic.xray")),
    "for a reversed chart": sameAsStatic("--flamechart", "--reverse", sample("mandel.perf")),
    "for a chart of bins": sameAsStatic("--flamechart", "--max-samples", "300", sample("pool/n2.eventlog")),
    "for threads and their waiting": sameAsStatic(sample("pool/n2.eventlog")),
    "for a flow with a key": sameAsStatic("--metric", "blocked", sample("pool/n2.eventlog")),
    "for a heap beside time": sameAsStatic("--live", sample("leak/cost-centres.eventlog")),
    "for a heap's growth": sameAsStatic("--growth", sample("leak/cost-centres.hp")),
    "for a trend": sameAsStatic("--trend", "--alloc", report, fixed, report),
    "for a chart in input order": sameAsStatic("--flamechart", stacks(5)),
    "for a chart with a larger total": sameAsStatic("--flamechart", "--total", "10", folded("a;b 1", "a;c 2", "a;b 3")),
});

browserSuite("the table equals the JSON summary", {
    "for time": sameAsJson(report),
    "for estimates": sameAsJson("--alloc", sample("logstats-percent.prof")),
    "for small fractions": sameAsJson(FRACTIONS),
    "for a diff": sameAsJson("--diff", report, fixed),
    "for a diff with ties": sameAsJson(folded("big 90 90", "a;x 5 1", "b;y 1 9", "c 3 3", "d;x 2 0")),
});
