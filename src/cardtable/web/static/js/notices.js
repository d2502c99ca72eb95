// Telling people things: aloud, in passing, or in a dialog.

import { byId, fill, h, sentence } from "./dom.js";
import { iconButton } from "./controls.js";

const TOAST_MS = 6000;
const ANNOUNCEMENTS_KEPT = 20;

let toastTimer;

/** Have a screen reader say `text`. */
export function announce(text) {
  const log = byId("announcer");
  log.append(h("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.children[0].remove();
}

export function toast(text) {
  const element = byId("toast");
  const holder = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  holder.append(element); // Nothing outside an open dialog is seen or heard.
  fill(element, h("p", {}, sentence(text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), TOAST_MS);
}

/** Open a modal dialog, which leaves the page when it is closed. */
export function dialog(title, ...content) {
  const close = () => element.close();
  const element = h(
    "dialog.paper",
    { "aria-label": title, onclick: ({ target }) => target === element && close() },
    h(
      "div.dialog-body",
      {},
      h("div.dialog-head", {}, h("h2", {}, title), iconButton("close", "Close", close)),
      content,
    ),
  );
  element.addEventListener("close", () => {
    document.body.append(byId("toast"));
    element.remove();
  });
  document.body.append(element);
  element.showModal();
  return element;
}
