// Times the viewer in Chromium: node tests/bench/viewer.mjs [--cpu] PICTURE.svg...
// Each time runs until the next frame has been drawn, and is the median over several fresh loads.
// Goals follow in brackets. With --cpu the times are the page's processor time, which other work on
// the machine disturbs less.
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../browser/chromium.js";

const LOADS = 5;
const LARGE_FROM_NODES = 200_000;
const LONG_FROM_SAMPLES = 50_000;
const ACTIONS = ["load", "zoom", "metric", "search", "reverse", "functions", "choice", "chart"];
const IN_CPU_TIME = process.argv.includes("--cpu");

function goalOf(action, { nodes, samples }) {
    if (nodes >= LARGE_FROM_NODES) return action === "load" ? 1000 : 200;
    return action !== "load" ? 50 : samples >= LONG_FROM_SAMPLES ? 500 : 120;
}

/** Runs in the page before its own script. */
function installTimers() {
    window.afterNextFrame = () =>
        new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
    window.ready = new Promise((done) => addEventListener("DOMContentLoaded", () => done(window.afterNextFrame())));
}

/** Runs in the page. Null if the picture has no such action. */
async function timeAction(action) {
    const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const search = (value) =>
        Object.assign(document.querySelector("input"), { value }).dispatchEvent(new Event("input"));
    const zoom = () => {
        const boxes = [...document.querySelectorAll(".box rect")].map((rect) => rect.getBoundingClientRect());
        const target = boxes.find(({ width }) => width > 30 && width < innerWidth / 2) ?? boxes[0];
        const click = new MouseEvent("click", { clientX: target.x + target.width / 2, clientY: target.y + 5 });
        document.querySelector(".graph").dispatchEvent(click);
    };
    const keys = { metric: "m", reverse: "r", functions: "f", choice: "[", chart: "c" };
    if (action === "choice" && document.querySelector(".overview").hidden) return null;
    const start = performance.now();
    if (action === "zoom") zoom();
    else if (action === "search") search("pars.*e");
    else press(keys[action]);
    return (await window.afterNextFrame()) - start;
}

/** Runs in the page. */
function countData() {
    const { nodeCount, tracks } = JSON.parse(document.querySelector(".data").textContent);
    return { nodes: nodeCount, samples: tracks.reduce((sum, { sampleCount }) => sum + sampleCount, 0) };
}

/** What is undone before an action, by keys. */
const PREPARATIONS = { metric: ["0"], reverse: ["/", "Escape"], choice: ["g"], chart: ["0"] };

async function measure(browser, path) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.addInitScript(installTimers);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const used = async () =>
        1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
    await page.waitForTimeout(500);
    await page.goto(pathToFileURL(resolve(path)).href);
    const ready = await page.evaluate(() => window.ready);
    const times = { load: IN_CPU_TIME ? await used() : ready };
    for (const action of ACTIONS.slice(1)) {
        for (const key of PREPARATIONS[action] ?? []) await page.keyboard.press(key);
        await page.waitForTimeout(300);
        const before = await used();
        const elapsed = await page.evaluate(timeAction, action);
        times[action] = elapsed !== null && IN_CPU_TIME ? (await used()) - before : elapsed;
    }
    const counts = await page.evaluate(countData);
    await page.close();
    return { times, ...counts };
}

function cell(runs, action) {
    const median = runs.map(({ times }) => times[action]).sort((a, b) => a - b)[LOADS >> 1];
    const goal = goalOf(action, runs[0]);
    return median === null ? "" : `${median.toFixed(0)} ms (${median > goal ? "**missed** " : ""}${goal})`;
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
printRow(["Picture", "Stacks", ...ACTIONS]);
printRow(["---", "--:", ...ACTIONS.map(() => "--:")]);

const browser = await launchChromium();
for (const path of process.argv.slice(2).filter((argument) => argument !== "--cpu")) {
    const runs = [];
    while (runs.length < LOADS) runs.push(await measure(browser, path));
    printRow([basename(path, ".svg"), runs[0].nodes.toLocaleString("en"), ...ACTIONS.map((each) => cell(runs, each))]);
}
await browser.close();
