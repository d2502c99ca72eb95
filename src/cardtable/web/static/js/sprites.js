// Cards that move. Say where each card belongs now, and it travels there from wherever it was.

import { face } from "./cards.js";
import { figure, h } from "./dom.js";
import { moveMs } from "./preferences.js";

/**
 * @typedef {{x: number, y: number, angle?: number, scale?: number}} Pose of a card's centre
 *
 * @typedef {object} Sprite
 * @property {string} key
 * @property {Code | null} [code] none if it lies face down
 * @property {number} [value] written on the card
 * @property {Pose} at
 * @property {number} z
 * @property {Pose | null} [from] where it comes from
 * @property {Pose | null} [to] where it will leave for
 * @property {number} [delay] in moves
 * @property {(string | false | null)[]} [classes]
 * @property {string} [label] makes it a button
 * @property {boolean | null} [pressed]
 *
 * @typedef {{sprite: Sprite, element: HTMLElement}} Shown
 */

/** @type {(element: HTMLElement, pose: Pose) => void} */
function pose(element, { x, y, angle = 0, scale = 1 }) {
  element.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale})`;
}

export class Sprites {
  /** @type {Map<string, Shown>} */
  #shown = new Map();

  /** @param {HTMLElement} layer */
  constructor(layer) {
    this.layer = layer;
  }

  /** @param {Sprite[]} sprites */
  show(sprites) {
    const before = this.#shown;
    this.#shown = new Map(
      sprites.map((sprite) => [
        sprite.key,
        { sprite, element: before.get(sprite.key)?.element ?? this.#enter(sprite) },
      ]),
    );
    this.#putButtonsInOrder();
    this.layer.getBoundingClientRect(); // Have new cards drawn at their start, so that they travel.
    for (const [key, old] of before) if (!this.#shown.has(key)) this.#leave(old);
    for (const { sprite, element } of this.#shown.values()) {
      this.#dress(element, sprite);
      pose(element, sprite.at);
    }
  }

  /** @param {Sprite} sprite */
  #enter({ key, code, value, from, at, delay = 0 }) {
    const element = h(
      "button.card.sprite",
      { type: "button", "data-key": key },
      code && face(code),
      value !== undefined && h(value > 0 ? "span.value" : "span.value.bonus", {}, figure(value)),
    );
    if (from) element.dataset.arriving = code ? "turning" : "";
    element.style.setProperty("--delay", `${delay * moveMs()}ms`);
    setTimeout(
      () => {
        element.style.removeProperty("--delay");
        delete element.dataset.arriving;
      },
      (delay + 1) * moveMs(),
    );
    pose(element, from ?? at);
    this.layer.append(element);
    return element;
  }

  /**
   * @param {HTMLElement} element
   * @param {Sprite} sprite
   */
  #dress(element, { code, z, label, pressed, classes = [] }) {
    element.className = ["card", "sprite", !code && "back", ...classes].filter(Boolean).join(" ");
    element.style.zIndex = String(z);
    element.inert = !label;
    element.ariaLabel = label ?? null;
    element.ariaPressed = pressed?.toString() ?? null;
  }

  /** @param {Shown} shown */
  #leave({ sprite, element }) {
    element.inert = true;
    element.classList.add("leaving");
    element.removeAttribute("data-key");
    pose(element, sprite.to ?? sprite.from ?? sprite.at);
    setTimeout(() => element.remove(), 1.5 * moveMs());
  }

  /** A screen reader meets the buttons in the page's order. Moving one is rare: it loses focus. */
  #putButtonsInOrder() {
    const buttons = [...this.#shown.values()]
      .filter(({ sprite }) => sprite.label)
      .map(({ element }) => element);
    for (let at = buttons.length - 1; at > 0; at--) {
      const [earlier, later] = [buttons[at - 1], buttons[at]];
      if (earlier.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_PRECEDING)
        later.before(earlier);
    }
  }
}
