// What the players are called, and what they look like.

import { portrait } from "./cards.js";
import { count } from "./dom.js";

const BOT_NAMES = ["Robin", "Wren", "Finch", "Lark", "Heron"];
const PORTRAITS = ["JH", "QD", "KS", "QC", "KD"];

export const portraitOf = (seat) => portrait(PORTRAITS[seat]);

/** A seat's name, as the person at `table.seat` would say it. */
export function nameOf(table, seat) {
  const { name, bot } = table.seats[seat];
  if (seat === table.seat) return "You";
  return name || (bot ? BOT_NAMES[seat] : `Hand ${seat + 1}`);
}

/** "You take", but "Wren takes". */
export const does = (table, seat, verb) =>
  `${nameOf(table, seat)} ${verb}${seat === table.seat ? "" : "s"}`;

/** How long a match is, in words. */
export const matchLength = ({ target, deals }) =>
  target ? `to ${target} points` : count(deals, "deal");
