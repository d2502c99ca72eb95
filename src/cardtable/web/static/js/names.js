// What the players are called, and what they look like.

import { portrait } from "./cards.js";
import { listed } from "./dom.js";

/**
 * Who sits where, and our own seat. Over another's shoulder, ours is the `reader`'s.
 * @typedef {{seat: number | null, seats: Player[], reader?: number | null}} Seating
 */

const BOT_NAMES = ["Robin", "Wren", "Finch", "Lark", "Heron", "Swift"];
const LONG_NAME = 8; // characters
const PORTRAITS = ["JH", "QD", "KS", "QC", "KD", "JC"];

/** @param {number} seat */
export const portraitOf = (seat) => portrait(PORTRAITS[seat]);

/** @param {Seating} table */
const ownSeat = ({ seat, reader = seat }) => reader;

/** @type {(a: string, b: string) => boolean} */
const soundAlike = (a, b) => a.localeCompare(b, "en", { sensitivity: "base" }) === 0;

/**
 * A seat's name, as the person at `table.seat` would say it. Only that person is "You", and a bot
 * says what it is where someone has its name.
 * @type {(table: Seating, seat: number) => string}
 */
export function nameOf(table, seat) {
  if (seat === ownSeat(table)) return "You";
  const { name, bot } = table.seats[seat];
  if (!bot) return name && !soundAlike(name, "You") ? name : `Player ${seat + 1}`;
  const isShared = table.seats.some((each) => soundAlike(each.name, BOT_NAMES[seat]));
  return isShared ? `${BOT_NAMES[seat]} (bot)` : BOT_NAMES[seat];
}

/** The coach says "HAND 3" for a seat, and a page its name. @type {(table: Seating, text: string) => string} */
export const withNames = (table, text) =>
  text.replace(/\bHAND ([1-6])\b/g, (_, number) => nameOf(table, number - 1));

/** Whether a name needs a line to itself on a phone. @param {string} name */
export const isLong = (name) => name.length >= LONG_NAME;

/**
 * "You take", "Wren takes", or "You and Wren take".
 * @type {(table: Seating, seats: number[], verb: string) => string}
 */
export function does(table, seats, verb) {
  const usFirst = seats.toSorted((a, b) => Number(b === table.seat) - Number(a === table.seat));
  const isThirdPerson = seats.length === 1 && seats[0] !== ownSeat(table);
  return `${listed(usFirst.map((seat) => nameOf(table, seat)))} ${verb}${isThirdPerson ? "s" : ""}`;
}

/**
 * The seats that score together with `seat`, itself included.
 * @type {(table: {rules: Rules}, seat: number) => number[]}
 */
export const teamOf = ({ rules }, seat) => rules.teams.find((team) => team.includes(seat)) ?? [];
