// Building the page. Strings become text nodes, so nobody's name is ever read as markup.

/**
 * What an element may be given to hold. Lists are flattened, and false or null is left out.
 * @typedef {Node | string | false | null | undefined | Contents} Content
 * @typedef {Content[]} Contents
 * @typedef {HTMLElementTagNameMap} Tags
 * @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Attribute
 */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * An element from "tag.class.class", attributes or on-handlers, and children.
 * @template {keyof Tags} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {Record<string, Attribute>} attributes
 * @param {Contents} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(/** @type {Tag} */ (tag));
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/** @type {(content: Content) => (Node | string)[]} */
const nodes = (content) =>
  Array.isArray(content) ? content.flatMap(nodes) : content ? [content] : [];

/**
 * Replace what `element` holds.
 * @template {Element} Holder
 * @param {Holder} element
 * @param {Contents} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * A decorative drawing.
 * @param {string} viewBox
 * @param {string} markup always our own
 */
export function drawing(viewBox, markup, classes = "") {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("class", classes);
  svg.setAttribute("aria-hidden", "true");
  svg.innerHTML = markup;
  return svg;
}

/** One of the elements that index.html starts with. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** The dialog in front. Nothing outside it can be used or heard. */
export const topDialog = () => all("dialog[open]").at(-1);

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A number with a proper minus sign. @param {number} n */
export const figure = (n) => String(n).replace("-", "−");

/** @type {(n: number, noun: string) => string} */
export const count = (n, noun) => `${figure(n)} ${noun}${Math.abs(n) === 1 ? "" : "s"}`;

/** @param {number} n */
export const matchCount = (n) => `${n} ${n === 1 ? "match" : "matches"}`;

/** @param {Iterable<string>} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** A date and a time. @param {number} seconds since 1970 */
export const moment = (seconds) => WHEN.format(1000 * seconds);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The server's reasons are clauses; the page shows sentences. @param {string} text */
export const sentence = (text) => capitalised(text).replace(/[^.!?]$/, "$&.");
