// Building the page. Strings become text nodes, so nobody's name is ever read as markup.

/** An element from "tag.class.class", attributes or on-handlers, and children. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Replace what `element` holds. Lists are flattened, and false or null is left out. */
export function fill(element, ...children) {
  element.replaceChildren(
    ...children.flat(Infinity).filter((child) => child !== false && child != null),
  );
  return element;
}

/** A decorative drawing. `markup` is always our own. */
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

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const count = (n, noun) => `${n} ${noun}${Math.abs(n) === 1 ? "" : "s"}`;

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** The server's reasons are clauses; the page shows sentences. */
export const sentence = (text) => capitalised(text).replace(/[^.!?]$/, "$&.");
