// Building elements. Text always goes in as text nodes, so no name can become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} AttributeValues */
/** @typedef {Node | string | false | null} Child */

/**
 * Null and undefined remove an attribute.
 * @param {Element} element
 * @param {AttributeValues} attributes
 */
export function setAttributes(element, attributes) {
    for (const name in attributes) {
        const value = attributes[name];
        if (value === null || value === undefined) element.removeAttribute(name);
        else element.setAttribute(name, String(value));
    }
}

/**
 * @param {Element} element
 * @param {...Child} children False, null and "" are skipped.
 */
export function setChildren(element, ...children) {
    element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * @param {string} namespace
 * @param {string} tag
 * @param {AttributeValues} attributes
 * @param {Child[]} children
 */
function create(namespace, tag, attributes, children) {
    const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
    setAttributes(element, attributes);
    if (children.length > 0) setChildren(element, ...children);
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {AttributeValues} attributes
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
    return /** @type {HTMLElementTagNameMap[Tag]} */ (create("1999/xhtml", tag, attributes, children));
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {AttributeValues} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
    return /** @type {SVGElementTagNameMap[Tag]} */ (create("2000/svg", tag, attributes, children));
}

/**
 * @param {AttributeValues} attributes
 * @param {(event: MouseEvent) => void} onClick
 * @param {...Child} children
 */
export function button(attributes, onClick, ...children) {
    const element = html("button", { type: "button", ...attributes }, ...children);
    element.addEventListener("click", onClick);
    return element;
}

/** @param {string} color */
export function swatch(color) {
    const element = html("span", { class: "swatch" });
    element.style.background = color;
    return element;
}

/** @param {string} outline A path in a 16 by 16 square. */
export function icon(outline) {
    return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: outline }));
}

/**
 * The second click of a double click, which falls on whatever the first has put under the pointer.
 * @param {MouseEvent} event
 */
export function isRepeatClick(event) {
    return event.detail > 1;
}

/**
 * The pointer's place in an element's own pixels, which a page may have scaled.
 * @param {HTMLElement} element
 * @param {MouseEvent} event
 */
export function pointIn(element, { clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    // An offset size is rounded, so a difference under a pixel is no scaling.
    const scale = (/** @type {number} */ own, /** @type {number} */ seen) =>
        Math.abs(own - seen) < 1 ? 1 : own / seen;
    return {
        x: (clientX - left) * scale(element.offsetWidth, width),
        y: (clientY - top) * scale(element.offsetHeight, height),
    };
}
