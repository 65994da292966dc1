// Runs tests/shared-cases.tsv, as the C tests also do.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { changePosition } from "../../../assets/viewer/scene/color.js";
import { formatDuration, formatFigure, formatGrowth, formatShare } from "../../../assets/viewer/scene/format.js";
import { fitLabel } from "../../../assets/viewer/scene/label.js";
import { axisMarks } from "../../../assets/viewer/scene/marks.js";

const RULES = {
    count: (count, decimals) => formatFigure({ quantity: "count", decimals }, count),
    duration: formatDuration,
    bytes: (bytes) => formatFigure({ quantity: "bytes", amount: 1 }, bytes),
    share: formatShare,
    growth: formatGrowth,
    color: changePosition,
    label: fitLabel,
    axis: (origin, length, most) =>
        axisMarks([origin, origin + length], most)
            .map(({ position, label }) => `${Math.round(100 * position)}=${label}`)
            .join("; "),
};

test("the cases shared with C hold in the viewer", () => {
    const lines = readFileSync(new URL("../../shared-cases.tsv", import.meta.url), "utf8").match(/^[^#\n].*/gm);
    for (const line of lines) {
        const [rule, ...fields] = line.split("\t");
        const given = fields.slice(0, -1).map((field) => (isNaN(field) ? field : Number(field)));
        assert.equal(String(RULES[rule](...given)) || "(none)", fields.at(-1), line);
    }
});
