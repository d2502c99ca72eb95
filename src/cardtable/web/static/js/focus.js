// Keeps the focus on a card or a control, whatever is removed, hidden, disabled or closed.

import { all, topDialog } from "./dom.js";
import { load, save } from "./storage.js";

/** Where a lost focus goes, best first. A text field is not among them: it raises a keyboard. */
const RESTING_PLACES = [
  "[data-rest]",
  ".primary",
  "main button",
  "[aria-current]",
  "button, a[href]",
];

/** @type {Element | null} */
let lastFocused = null;
/** In each dialog, the controls after and before the last that had the focus, nearest first. */
const neighbours = new WeakMap();

/** @param {Element} element */
const isUsable = (element) =>
  element !== document.body &&
  !element.closest(":disabled, [inert]") &&
  element.getClientRects().length > 0;

/** Whether keys were used last. Only then is the focus drawn. */
export const usesKeys = () => document.documentElement.classList.contains("uses-keys");

/** It outlasts a change of page. @param {boolean} isSo */
function setUsesKeys(isSo) {
  document.documentElement.classList.toggle("uses-keys", isSo);
  save("sessionStorage", "uses-keys", isSo);
}

function noteFocus() {
  const focused = (lastFocused = /** @type {HTMLElement} */ (document.activeElement));
  const dialog = focused.closest("dialog");
  const controls = dialog
    ? all(".dialog-body > :not(.actions) :is(button, select, summary)", dialog)
    : [];
  const at = controls.indexOf(focused);
  const near = at < 0 ? [] : [...controls.slice(at + 1), ...controls.slice(0, at).reverse()];
  if (dialog) neighbours.set(dialog, near);
}

function recover() {
  if (document.activeElement && isUsable(document.activeElement)) return;
  const scope = topDialog() ?? document;
  const redrawn = all("button", scope).filter((button) => button.isEqualNode(lastFocused));
  const near = neighbours.get(scope) ?? [];
  const places = [
    ...redrawn,
    ...near,
    ...RESTING_PLACES.flatMap((selector) => all(selector, scope)),
  ];
  places.find(isUsable)?.focus({ preventScroll: true });
}

new MutationObserver(recover).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["disabled", "hidden", "inert", "open"],
});
addEventListener("focusin", noteFocus);
addEventListener("click", () => getSelection()?.type !== "Range" && recover());
addEventListener("keydown", () => setUsesKeys(true));
addEventListener("pointerdown", () => setUsesKeys(false));
setUsesKeys(Boolean(load("sessionStorage", "uses-keys")));
