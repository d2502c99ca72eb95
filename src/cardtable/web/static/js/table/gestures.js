// Choosing a card of the hand by mouse, finger or keyboard.

import { all } from "../dom.js";
import { usesKeys } from "../focus.js";

/** @typedef {"click" | "second click" | "tap" | "second tap" | "drag" | "key"} Gesture */

const DRAG_STARTS_AT = 12; // pixels
const DRAG_PLAYS_AT = 0.6; // card heights
const DOUBLE_TAP_MS = 400;

/** @type {(a: MouseEvent, b: MouseEvent) => boolean} */
const areApart = (a, b) =>
  Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) > DRAG_STARTS_AT;

export class Gestures {
  #lastFocused = 0;
  /** The last two presses of a pointer, and the card under the last. @type {PointerEvent[]} */
  #presses = [];
  /** @type {HTMLElement | undefined} */
  #pressed;

  /**
   * @param {HTMLElement} layer
   * @param {(code: Code, how: Gesture) => void} choose
   * @param {(touched: Element | null) => void} miss called for a press on anything but a card
   */
  constructor(layer, choose, miss) {
    this.layer = layer;
    this.choose = choose;
    this.miss = miss;
    addEventListener("pointerdown", (event) => this.#press(event));
    layer.addEventListener("click", (event) => this.#click(event));
    layer.addEventListener("keydown", (event) => this.#guardKey(event));
    layer.addEventListener("focusin", () => this.#rove(this.#focused));
  }

  get #cards() {
    return all(".own:not(.leaving)", this.layer);
  }

  get #focused() {
    return this.#cards.find((card) => card === document.activeElement);
  }

  /**
   * After a redraw: the hand is one stop for Tab, at the playable card nearest to the last stop.
   * @param {boolean} takeFocus
   */
  settle(takeFocus) {
    const cards = this.#cards;
    /** @param {HTMLElement} card */
    const distance = (card) =>
      Math.abs(cards.indexOf(card) - this.#lastFocused) +
      (card.matches(".barred") ? cards.length : 0);
    const [nearest] = cards.toSorted((a, b) => distance(a) - distance(b));
    if (takeFocus) nearest?.focus({ preventScroll: true });
    this.#rove(this.#focused ?? nearest);
  }

  /**
   * Arrow keys go along the hand, from anywhere on the page.
   * @param {string} key
   * @returns {boolean} whether `key` was one
   */
  move(key) {
    const cards = this.#cards;
    const at = cards.findIndex((card) => card === document.activeElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (to === undefined) return false;
    if (at < 0) this.settle(true);
    else cards.at(to % cards.length)?.focus();
    return true;
  }

  /** @param {HTMLElement | undefined} current */
  #rove(current) {
    for (const [at, card] of this.#cards.entries()) {
      if (card === document.activeElement) this.#lastFocused = at;
      card.tabIndex = card === current ? 0 : -1;
      card.toggleAttribute("data-rest", card === current);
    }
  }

  /** The first key only shows which card has the focus. @param {KeyboardEvent} event */
  #guardKey(event) {
    if (!usesKeys() && ["Enter", " "].includes(event.key)) event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #click({ target, detail }) {
    const [earlier, last] = this.#presses;
    if (!detail) {
      const card = this.#cards.find((card) => card === target);
      this.#chooseCard(card, "key");
    } else if (last?.pointerType === "mouse") {
      this.#chooseCard(this.#pressed, detail > 1 ? "second click" : "click");
    } else {
      // Phones count taps on two neighbouring cards as a double tap, or count none at all.
      const isSecond =
        earlier && last.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS && !areApart(earlier, last);
      this.#chooseCard(this.#pressed, isSecond ? "second tap" : "tap");
    }
  }

  /**
   * @param {HTMLElement | undefined} card
   * @param {Gesture} how
   */
  #chooseCard(card, how) {
    if (card?.dataset.key) this.choose(card.dataset.key, how);
  }

  /** @param {PointerEvent} down */
  #press(down) {
    this.#presses = [this.#presses[1], down];
    // Not the event's target: a phone moves that to the nearest button when a finger misses.
    const touched = document.elementFromPoint(down.clientX, down.clientY);
    const card = (this.#pressed = this.#cards.find((card) => card.contains(touched)));
    if (!card) this.miss(touched);
    else if (card.matches(".playable") && !down.button) this.#followDrag(card, down);
  }

  /**
   * @param {HTMLElement} card
   * @param {PointerEvent} down
   */
  #followDrag(card, down) {
    const dragging = new AbortController();
    const release = () => {
      dragging.abort();
      card.style.translate = "";
      delete card.dataset.dragged;
    };
    /** @param {PointerEvent} move */
    const drag = (move) => {
      if (areApart(down, move)) this.#pressed = undefined; // No longer a click.
      if (this.#pressed) return;
      card.dataset.dragged = "";
      card.style.translate = `${move.clientX - down.clientX}px ${move.clientY - down.clientY}px`;
    };
    /** @param {PointerEvent} up */
    const drop = (up) => {
      release();
      if (down.clientY - up.clientY > DRAG_PLAYS_AT * card.offsetHeight)
        this.#chooseCard(card, "drag");
    };
    const { signal } = dragging;
    addEventListener("pointermove", drag, { signal });
    addEventListener("pointercancel", release, { signal });
    addEventListener("pointerup", drop, { signal });
  }
}
