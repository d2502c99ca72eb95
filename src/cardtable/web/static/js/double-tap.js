// The second half of a double tap must not press what the first half has put under the finger.

import { all } from "./dom.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 40;
const CONTROLS = ".button, .icon-button";

export function ignoreDoubleTaps() {
  let last = { at: -Infinity, x: 0, y: 0, shown: new Set() };
  /** @param {MouseEvent} event */
  function check(event) {
    if (!event.detail) return; // A key, or a screen reader.
    const { timeStamp: at, clientX: x, clientY: y } = event;
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    const isDouble = at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
    if (control && isDouble && !last.shown.has(control)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { at, x, y, shown: new Set(all(CONTROLS).filter((each) => !each.hidden)) };
  }
  addEventListener("click", check, { capture: true });
}
