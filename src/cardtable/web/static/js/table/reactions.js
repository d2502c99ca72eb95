// The fixed phrases that friends say to each other: choosing one, and showing it by a portrait.

/** @import {Frame} from "./frame.js" */

import { button } from "../controls.js";
import { all, h, topDialog } from "../dom.js";
import { does } from "../names.js";
import { announce, dialog } from "../notices.js";
import { preferences } from "../preferences.js";
import { onOrOff } from "../settings.js";

const SHOWN_MS = 4000;
const MARGIN = 4; // pixels

/** The last bubble of each seat. @type {HTMLElement[]} */
const bubbles = [];

/** @type {(frame: Frame, send: (action: Action) => unknown) => void} */
export function openReactions({ phrases }, send) {
  /** @param {string} phrase */
  const choice = (phrase) =>
    button(phrase, () => {
      opened.close();
      send({ type: "react", phrase });
    });
  const opened = dialog(
    "React",
    h("div.phrases", {}, phrases.map(choice)),
    onOrOff("Show reactions", "reactions"),
  );
  all(".phrases button", opened)[0].focus();
}

/** By the player's portrait in the dialog in front, or else at the table. @type {(frame: Frame, reaction: Reaction) => void} */
export function showReaction(frame, { seat, phrase }) {
  if (!preferences.reactions) return;
  announce(`${does(frame, [seat], "say")}: ${phrase}`);
  const selector = `[data-seat="${seat}"] .portrait`;
  const [portrait] = [...all(selector, topDialog()), ...all(selector)];
  const bubble = h("div.bubble", { "aria-hidden": "true" }, phrase);
  bubbles[seat]?.remove();
  (portrait.closest("dialog") ?? document.body).append((bubbles[seat] = bubble));
  const { left, width, top } = portrait.getBoundingClientRect();
  const [middle, { offsetWidth, offsetHeight }] = [left + width / 2, bubble];
  const x = Math.max(MARGIN, Math.min(middle - offsetWidth / 2, innerWidth - offsetWidth - MARGIN));
  Object.assign(bubble.style, { left: `${x}px`, top: `${Math.max(MARGIN, top - offsetHeight)}px` });
  bubble.style.setProperty("--tail", `${middle - x}px`);
  setTimeout(() => bubble.remove(), SHOWN_MS);
}
