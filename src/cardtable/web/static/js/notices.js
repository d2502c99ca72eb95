// Telling people things: aloud, in passing, or in a dialog.

/** @import {Contents} from "./dom.js" */

import { iconButton } from "./controls.js";
import { byId, fill, h, sentence, topDialog } from "./dom.js";

const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 20;

const log = byId("announcer");
const toasts = byId("toast");
const banners = h("div.banner", { role: "status" });
const notices = h("div.notices", {}, banners, toasts, log);
let toastTimer = 0;

function bringNoticesToFront() {
  fill(log); // Or its old lines would be read again.
  (topDialog() ?? document.body).append(notices);
}
bringNoticesToFront();
// What was said against a form does not outlast the next try.
addEventListener("submit", () => fill(toasts), { capture: true });

/** Have a screen reader say `text`. @param {string} text */
export function announce(text) {
  log.append(h("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.children[0].remove();
}

/** Show `text` for a few seconds. @param {string} text */
export function toast(text) {
  fill(toasts, h("p", {}, sentence(text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toasts), TOAST_MS);
}

/** Show `content` in front of everything, until a call with none. @param {Contents} content */
export function banner(...content) {
  fill(banners, content.length > 0 && h("p", {}, content));
}

/**
 * Open a modal dialog, which leaves the page when it is closed.
 * @param {string} title
 * @param {Contents} content
 */
export function dialog(title, ...content) {
  /** @type {() => void} */
  const close = () => element.close();
  const element = h(
    "dialog.paper",
    { "aria-label": title },
    h(
      "div.dialog-body",
      {},
      h("div.dialog-head", {}, h("h2", {}, title), iconButton("close", "Close", close)),
      content,
    ),
  );
  let wasPressedOutside = false; // A drag that only ends outside counts as a click there, too.
  element.addEventListener("pointerdown", ({ target }) => (wasPressedOutside = target === element));
  element.addEventListener("click", ({ target, detail }) => {
    if (target === element && wasPressedOutside && detail < 2) close();
  });
  element.addEventListener("close", () => {
    bringNoticesToFront();
    element.remove();
  });
  document.body.append(element);
  element.showModal();
  bringNoticesToFront();
  return element;
}
