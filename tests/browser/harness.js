// Runs the real program, opens its picture in Chromium, and reads back what is on screen.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, after, before, it } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.js";

const fromRoot = (path) => join(import.meta.dirname, "../..", path);
const PROGRAM = process.env.GHCFLAME ?? fromRoot("build/ghcflame");
const scratch = mkdtempDisposableSync(join(tmpdir(), "ghcflame-"));
process.on("exit", () => scratch.remove());

export const sample = (name) => fromRoot(`samples/${name}`);

/** The program's standard output. */
export const run = (...args) => execFileSync(PROGRAM, args, { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" });

/** Saves text in a new file and gives its path. */
export function save(name, text) {
    const path = join(mkdtempSync(join(scratch.path, "f")), name);
    writeFileSync(path, text);
    return path;
}

export const folded = (...lines) => save("stacks", lines.join("\n") + "\n");

/** The output of `perf script` for samples of [thread, milliseconds, frames from the root]. */
export function perfOf(samples) {
    const sampleText = ([thread, time, frames]) =>
        `app ${thread} ${(100 + time / 1000).toFixed(6)}: 1 cycles:\n` +
        frames
            .map((name) => `\t1 ${name} (/app)\n`)
            .reverse()
            .join("");
    return save("run.perf", samples.map(sampleText).join("\n") + "\n");
}

/** Draws a picture and gives its URL. */
export const draw = (...args) => pathToFileURL(save("picture.svg", run(...args))).href;

/** Runs in the page: the viewer's boxes, from the root outward and then from the left. */
function readBoxes(graph) {
    const sheet = graph.querySelector(".sheet").getBoundingClientRect();
    const top = graph.querySelector(".canvas").getBoundingClientRect().top - sheet.top;
    const number = (element, name) => Number(element.getAttribute(name));
    const wide = [...graph.querySelectorAll(".box")].map((box) => {
        const rect = box.querySelector("rect");
        const [x, y, width] = ["x", "y", "width"].map((name) => number(rect, name));
        const gone = box.querySelector(".hatch") !== null;
        return {
            x,
            y,
            width,
            fill: rect.getAttribute("fill"),
            label: box.textContent,
            classes: [...box.classList],
            gone,
        };
    });
    const thin = [...graph.querySelectorAll(".thin")].flatMap((path) =>
        [...path.getAttribute("d").matchAll(/M(\S+) (\S+?)h(\S+?)v/g)].map((match) => {
            const [x, y, width] = match.slice(1).map(Number);
            return {
                x,
                y,
                width,
                fill: path.getAttribute("fill"),
                label: "",
                classes: [...path.classList],
                gone: path.classList.contains("gone"),
            };
        }),
    );
    const outward = graph.classList.contains("upward") ? -1 : 1;
    return [...wide, ...thin]
        .map((box) => ({ ...box, y: box.y + top }))
        .sort((a, b) => outward * (a.y - b.y) || a.x - b.x);
}

/** One viewer, wherever it is embedded. */
export class Viewer {
    constructor(page, root = page.locator(".viewer")) {
        this.page = page;
        this.root = root;
    }

    graph = (name = "Flame graph") => this.root.getByRole("application", { name });
    boxes = (name) => this.graph(name).evaluate(readBoxes);
    box = (label, name) =>
        this.graph(name)
            .locator(".box")
            .filter({ has: this.page.getByText(label, { exact: true }) })
            .locator("rect");
    button = (name) => this.root.getByRole("button", { name, exact: true });
    text = (selector) => this.root.locator(selector).textContent();
    texts = (selector) => this.root.locator(selector).allTextContents();
    fragment = () => this.page.evaluate(() => location.hash);

    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** Moves the real pointer to a box. */
    async hover(label, name, index = 0) {
        const { x, y, width, height } = await this.box(label, name).nth(index).boundingBox();
        await this.page.mouse.move(x + width / 2, y + height / 2);
    }

    async click(label, name, index) {
        await this.hover(label, name, index);
        await this.page.mouse.down();
        await this.page.mouse.up();
    }

    /** Moves the real pointer to shares of an element's width, less any margins, and of its height. */
    async pointAt(locator, across, down = 0.5) {
        const { x, y, width, height } = await locator.boundingBox();
        const margin = x === 0 ? 16 : 0;
        await this.page.mouse.move(x + margin + across * (width - 2 * margin), y + down * height, { steps: 2 });
    }

    async drag(locator, from, to, { down = 0.5, meanwhile = () => {} } = {}) {
        await this.pointAt(locator, from, down);
        await this.page.mouse.down();
        await this.pointAt(locator, to, down);
        await meanwhile();
        await this.page.mouse.up();
    }

    /** "main100 / a60 b40": rows from the root outward, with each box's percentage of the width. */
    async shape(name) {
        const full = await this.graph(name).evaluate((graph) => graph.offsetWidth - 32);
        const rows = new Map();
        for (const { y, label, width } of await this.boxes(name)) {
            rows.set(y, [...(rows.get(y) ?? []), `${label}${Math.round((100 * width) / full)}`]);
        }
        return [...rows.values()].map((row) => row.join(" ")).join(" / ");
    }

    /** The text of each cell, row by row. */
    cells(rowSelector) {
        return this.root.locator(rowSelector).evaluateAll((rows) =>
            rows.map((row) =>
                [...row.children].map((cell) =>
                    [...cell.childNodes]
                        .map((part) => part.textContent)
                        .join(" ")
                        .trim(),
                ),
            ),
        );
    }

    /** Waits for what follows an event that the browser delivers later, such as a scroll or Back. */
    async until(read, expected) {
        for (let tries = 0; tries < 200 && (await read()) !== expected; tries++) await this.page.waitForTimeout(25);
        assert.equal(await read(), expected);
    }
}

/**
 * A suite of browser tests. Each is given `open`, and fails on a console error or an outside request.
 */
export function browserSuite(title, tests) {
    describe(title, () => {
        let browser;
        before(async () => (browser = await launchChromium()));
        after(() => browser.close());
        for (const [name, body] of Object.entries(tests)) {
            it(name, async () => {
                const faults = [];
                const open = async (url, options) => {
                    const page = await browser.newPage({ viewport: { width: 1200, height: 700 }, ...options });
                    page.setDefaultTimeout(60_000);
                    page.on("pageerror", (error) => faults.push(error.stack || error.message));
                    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
                    page.on("request", (request) => !request.url().startsWith("file:") && faults.push(request.url()));
                    await page.goto(url, { timeout: 0 });
                    return new Viewer(page);
                };
                try {
                    await body(open);
                } finally {
                    for (const context of browser.contexts()) await context.close();
                    assert.deepEqual(faults, []);
                }
            });
        }
    });
}
