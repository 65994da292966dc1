// A picture in a browser, used through the five commands that firefox.js and webkit.js provide.
import { eventually } from "./processes.js";

export const ESCAPE = "\uE00C";

/** Runs in the page. A label may have lost its module. */
function placeOf(selector, name) {
    const fits = ({ textContent: label }) => !name || (label && `.${name}`.endsWith(`.${label}`));
    const element = [...document.querySelectorAll(selector)].find(fits);
    return (element.querySelector("rect") ?? element).getBoundingClientRect().toJSON();
}

/** Runs in the page. */
function watchForFaults() {
    const faults = (document.documentElement.faults = []);
    addEventListener("error", (event) => faults.push(event.message));
}

const moveTo = ({ x, y, width, height }, across) => ({
    type: "pointerMove",
    x: Math.round(x + across * width),
    y: Math.round(y + height / 2),
});
const [DOWN, UP] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));

export class Page {
    constructor(driver, saveScreenshot) {
        this.driver = driver;
        this.saveScreenshot = saveScreenshot;
    }

    evaluate = (body, ...args) => this.driver.execute(`return (${body})(...arguments)`, args);
    place = (selector, name = "") => this.evaluate(placeOf, selector, name);
    text = (selector) => this.evaluate((wanted) => document.querySelector(wanted).textContent, selector);
    linked = async (key) => new URLSearchParams(await this.evaluate(() => location.hash.slice(1))).get(key);
    faults = () => this.evaluate(() => document.documentElement.faults);

    async open(url) {
        await this.driver.open(url);
        await this.evaluate(watchForFaults);
        await eventually(() => this.place(".box"));
    }

    #point = (...actions) =>
        this.driver.perform([{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions }]);

    async click(selector, name) {
        await this.#point(moveTo(await this.place(selector, name), 0.5), DOWN, UP);
    }

    /** The ends are shares of the element's width. */
    async drag(selector, from, to) {
        const place = await this.place(selector);
        await this.#point(moveTo(place, from), DOWN, moveTo(place, (from + to) / 2), moveTo(place, to), UP);
    }

    async type(text) {
        const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
        await this.driver.perform([{ type: "key", id: "keyboard", actions }]);
    }

    async screenshot(name) {
        this.saveScreenshot(name, Buffer.from(await this.driver.screenshot(), "base64"));
    }
}
