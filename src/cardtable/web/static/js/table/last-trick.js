// A look back at the last trick gathered, and at the pass of this deal.

/** @import {Frame} from "./frame.js" */

import { chip } from "../cards.js";
import { count, h } from "../dom.js";
import { nameOf } from "../names.js";
import { dialog } from "../notices.js";
import { trickRow } from "../review.js";

/** @param {Frame} frame */
export function openLastTrick(frame) {
  const { gathered, players, passed, received } = frame;
  const last = frame.tricks[gathered - 1];
  dialog(
    last ? "The last trick" : "The pass",
    last && [
      trickRow(frame, frame.plays.slice((gathered - 1) * players, gathered * players), last.winner),
      h("p", {}, `${nameOf(frame, last.winner)} took it, with ${count(last.points, "point")}.`),
    ],
    passed.length > 0 &&
      h("p", {}, `You passed ${nameOf(frame, frame.receiver)} `, passed.map(chip)),
    received.length > 0 &&
      h("p", {}, `${nameOf(frame, frame.giver)} passed you `, received.map(chip)),
  ).classList.add("centred");
}
