// Choosing a card of the hand by mouse, finger or keyboard.

const DRAG_STARTS_AT = 12; // pixels
const DRAG_PLAYS_AT = 0.6; // card heights

export class Gestures {
  #lastFocused = 0;
  #pointer = "mouse";
  #wasDragged = false;

  /** `choose` is given a code, and "click", "second click", "tap", "drag" or "key". */
  constructor(layer, choose) {
    this.layer = layer;
    this.choose = choose;
    layer.addEventListener("pointerdown", (event) => this.#press(event));
    layer.addEventListener("click", (event) => this.#click(event));
    layer.addEventListener("focusin", ({ target }) => this.#rove(target));
  }

  get #cards() {
    return [...this.layer.querySelectorAll(".own:not(.leaving)")];
  }

  /** After a redraw: the hand is one stop for Tab, and keyboard focus follows the playable cards. */
  settle(takeFocus) {
    const cards = this.#cards;
    const distance = (card) =>
      Math.abs(cards.indexOf(card) - this.#lastFocused) +
      (card.matches(".barred") ? cards.length : 0);
    const [nearest] = cards.toSorted((a, b) => distance(a) - distance(b));
    if (takeFocus) nearest?.focus({ preventScroll: true });
    else this.#rove(cards.find((card) => card === document.activeElement) ?? nearest);
  }

  /** Arrow keys go along the hand, from anywhere on the page. Whether `key` was one. */
  move(key) {
    const cards = this.#cards;
    const at = cards.indexOf(document.activeElement);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (to === undefined) return false;
    if (at < 0) this.settle(true);
    else cards.at(to % cards.length).focus();
    return true;
  }

  #rove(current) {
    const cards = this.#cards;
    if (current === document.activeElement) this.#lastFocused = cards.indexOf(current);
    for (const card of cards) card.tabIndex = card === current ? 0 : -1;
  }

  #click({ target, detail }) {
    const card = target.closest(".own");
    if (!card || (detail && this.#wasDragged)) return;
    const byPointer = this.#pointer !== "mouse" ? "tap" : detail > 1 ? "second click" : "click";
    this.choose(card.dataset.key, detail ? byPointer : "key");
  }

  #press(down) {
    [this.#pointer, this.#wasDragged] = [down.pointerType, false];
    const card = down.target.closest(".playable");
    if (!card || down.button) return;
    const dragging = new AbortController();
    const listen = (type, listener) =>
      addEventListener(type, listener, { signal: dragging.signal });
    const release = () => {
      dragging.abort();
      card.style.translate = "";
      delete card.dataset.dragged;
    };
    listen("pointermove", ({ clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      this.#wasDragged ||= Math.hypot(dx, dy) > DRAG_STARTS_AT;
      if (!this.#wasDragged) return;
      card.dataset.dragged = "";
      card.style.translate = `${dx}px ${dy}px`;
    });
    listen("pointercancel", release);
    listen("pointerup", ({ clientY }) => {
      release();
      if (down.clientY - clientY > DRAG_PLAYS_AT * card.offsetHeight)
        this.choose(card.dataset.key, "drag");
    });
  }
}
