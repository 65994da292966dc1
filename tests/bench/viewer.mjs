// Times the viewer in Chromium: node tests/bench/viewer.mjs PICTURE.svg...
// Each time runs until the next frame has been drawn, and is the median over several fresh loads.
// Goals follow in brackets.
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../browser/chromium.js";

const LOADS = 5;
const LARGE_FROM_NODES = 200_000;
const GOALS = {
    load: [120, 1000],
    zoom: [50, 200],
    metric: [50, 200],
    search: [50, 200],
    reverse: [50, 200],
    functions: [50, 200],
};

/** Runs in the page before its own script. */
function installTimers() {
    window.afterNextFrame = () =>
        new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
    window.ready = new Promise((done) => addEventListener("DOMContentLoaded", () => done(window.afterNextFrame())));
}

/** Runs in the page. */
async function timeActions() {
    const times = { load: await window.ready };
    const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const time = async (name, act) => {
        await new Promise((done) => setTimeout(done, 200));
        const start = performance.now();
        act();
        times[name] = (await window.afterNextFrame()) - start;
    };
    const search = (value) =>
        Object.assign(document.querySelector("input"), { value }).dispatchEvent(new Event("input"));
    const boxes = [...document.querySelectorAll(".box rect")].map((rect) => rect.getBoundingClientRect());
    const target = boxes.find(({ width }) => width > 30 && width < innerWidth / 2) ?? boxes[0];
    const click = new MouseEvent("click", { clientX: target.x + target.width / 2, clientY: target.y + 5 });
    await time("zoom", () => document.querySelector(".graph").dispatchEvent(click));
    press("0");
    await time("metric", () => press("m"));
    await time("search", () => search("pars.*e"));
    search("");
    await time("reverse", () => press("r"));
    await time("functions", () => press("f"));
    return { times, nodes: JSON.parse(document.querySelector(".data").textContent).nodeCount };
}

async function measure(browser, path) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(installTimers);
    await page.waitForTimeout(500);
    await page.goto(pathToFileURL(resolve(path)).href);
    const result = await page.evaluate(timeActions);
    await page.close();
    return result;
}

function cell(runs, action) {
    const median = runs.map(({ times }) => times[action]).sort((a, b) => a - b)[LOADS >> 1];
    const goal = GOALS[action][Number(runs[0].nodes >= LARGE_FROM_NODES)];
    return `${median.toFixed(0)} ms (${median > goal ? "**missed** " : ""}${goal})`;
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
const actions = Object.keys(GOALS);
printRow(["Picture", "Stacks", ...actions]);
printRow(["---", "--:", ...actions.map(() => "--:")]);

const browser = await launchChromium();
for (const path of process.argv.slice(2)) {
    const runs = [];
    while (runs.length < LOADS) runs.push(await measure(browser, path));
    printRow([basename(path, ".svg"), runs[0].nodes.toLocaleString("en"), ...actions.map((each) => cell(runs, each))]);
}
await browser.close();
