// The entry point: replaces the static picture around this script with the viewer.
import { App } from "./app.js";
import { isDark } from "../scene/color.js";
import { svg } from "./dom.js";
import { handleKey } from "./keys.js";
import { Profile } from "../data/profile.js";

/** @import { Data } from "../data/contract.js" */

const CONTROLS_HEIGHT = 140;
const LEAST_HEIGHT = 420;

/**
 * @param {HTMLElement} viewer
 * @param {Data["background"]} background
 */
function applyTheme(viewer, background) {
    if (!background) return viewer.classList.add("theme-auto");
    viewer.classList.toggle("theme-dark", isDark(background[0]));
    viewer.style.setProperty("--page", background[0]);
    viewer.style.background = `linear-gradient(${background.join()})`;
}

/**
 * Inside a page there is no window to fill, so the picture takes the viewer's height.
 * @param {SVGSVGElement} picture
 * @param {HTMLElement} viewer
 */
function followHeight(picture, viewer) {
    const follow = () => (picture.style.height = `${viewer.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(follow)).observe(viewer);
    follow();
}

/**
 * An <object> takes its height from this attribute, which so far leaves no room for the controls.
 * @param {SVGSVGElement} picture
 */
function askForRoom(picture) {
    picture.setAttribute("height", String(Math.max(picture.height.baseVal.value + CONTROLS_HEIGHT, LEAST_HEIGHT)));
}

/** @param {SVGSVGElement} picture */
function start(picture) {
    /** @type {Data} */
    const data = JSON.parse(picture.querySelector("script.data")?.textContent ?? "");
    const isDocument = picture === /** @type {Element} */ (document.documentElement);
    const app = new App(new Profile(data), isDocument);
    applyTheme(app.element, data.background);
    picture.querySelector(".static")?.remove();
    picture.removeAttribute("viewBox");
    if (isDocument) askForRoom(picture);
    picture.classList.add(isDocument ? "whole-window" : "in-page");
    picture.append(svg("foreignObject", { width: "100%", height: "100%" }, app.element));
    (isDocument ? document : app.element).addEventListener("keydown", (event) =>
        handleKey(app, /** @type {KeyboardEvent} */ (event)),
    );
    app.render();
    if (!isDocument) followHeight(picture, app.element);
}

const ownPicture = document.currentScript?.closest("svg");
if (ownPicture) start(ownPicture);
