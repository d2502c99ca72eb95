// Cards that move. Say where each card belongs now, and it travels there from wherever it was.

import { face } from "./cards.js";
import { h } from "./dom.js";
import { moveMs } from "./preferences.js";

function pose(element, { x, y, angle = 0, scale = 1 }) {
  element.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale})`;
}

/**
 * A sprite is `{key, code, at, z}`, with no code if it lies face down, and may have
 * `from` and `to` (where it comes from and will leave for), `delay` (in moves), `classes`, and
 * a `label`, which makes it a button. Poses are `{x, y, angle, scale}`, of the card's centre.
 */
export class Sprites {
  #shown = new Map();

  constructor(layer) {
    this.layer = layer;
  }

  element(key) {
    return this.#shown.get(key)?.element;
  }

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

  #enter({ key, code, from, at, delay = 0 }) {
    const element = h(
      "button.card.sprite",
      { type: "button", "data-key": key },
      code && face(code),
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

  #dress(element, { code, z, label, pressed, classes = [] }) {
    element.className = ["card", "sprite", !code && "back", ...classes].filter(Boolean).join(" ");
    element.style.zIndex = z;
    element.inert = !label;
    element.ariaLabel = label ?? null;
    element.ariaPressed = pressed ?? null;
  }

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
