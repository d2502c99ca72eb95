// A saved match in words, for the history and the first page.

import { count, listed } from "./dom.js";

/** Who else plays. @param {Summary} match */
export function opponents({ seats, names, seat }) {
  /** @param {string} who */
  const kind = (who) =>
    who === "human" ? "a friend" : count(seats.filter((it) => it === who).length, `${who} bot`);
  const called = seats.map((who, at) => names[at] || kind(who));
  return listed(new Set(called.filter((_, at) => at !== seat)));
}

/** How far a match has come. @param {Summary} match */
export const progress = ({ in_lobby, is_over, finished_deals }) =>
  in_lobby
    ? "in the lobby"
    : is_over
      ? count(finished_deals, "deal")
      : `deal ${finished_deals + 1}`;

/** Whether several people play it at the host's terminal. @param {Summary} match */
export const isAtOneKeyboard = ({ seats, members }) =>
  seats.filter((who) => who === "human").length > members;

/** @param {{code: string}} match */
export const pathOf = ({ code }) => `/t/${code}`;
