// A saved match in words, for the history and the first page.

import { count, figure, h, listed } from "./dom.js";

/** Who else plays. @param {Summary} match */
export function company({ seats, names, seat, partner }) {
  /** @param {number[]} group */
  function called(group) {
    /** @param {string} who */
    const kind = (who) =>
      who === "human"
        ? "a friend"
        : count(group.filter((at) => seats[at] === who).length, `${who} bot`);
    return listed(new Set(group.map((at) => names[at] || kind(seats[at]))));
  }
  const others = called([...seats.keys()].filter((at) => at !== seat && at !== partner));
  return partner === null ? `with ${others}` : `with ${called([partner])} against ${others}`;
}

/** How far a match has come. @param {Summary} match */
export const progress = ({ in_lobby, is_over, has_left, finished_deals }) =>
  in_lobby
    ? "in the lobby"
    : is_over || has_left
      ? count(finished_deals, "deal")
      : `deal ${finished_deals + 1}`;

/** Partners have one total. @param {Summary} match */
export function scores({ totals, seat, partner }) {
  const others = totals.filter((_, at) => at !== seat && at !== partner).map(figure);
  return partner === null
    ? [h("b", {}, `You ${figure(totals[seat])}`), `, others ${others.join(" · ")}`]
    : [h("b", {}, `Your side ${figure(totals[seat])}`), `, theirs ${others[0]}`];
}

/** Whether several people play it at the host's terminal. @param {Summary} match */
export const isAtOneKeyboard = ({ seats, members }) =>
  seats.filter((who) => who === "human").length > members;

/** The link to a match's table. @param {{code: string | null}} match */
export const pathOf = ({ code }) => `/t/${code}`;

/** Where a match is looked back on. @param {{address: string | null}} match */
export const addressOf = ({ address }) => `/m/${address}`;

/** A step of the analysis board. @param {Origin} step */
export const boardAddress = ({ address, deal, seat, step }) =>
  `${addressOf({ address })}/replay?deal=${deal}&seat=${seat}&step=${step}`;

/**
 * Where a position of a finished deal stands on the analysis board. The pass is a step of its own.
 * @type {(match: {address: string}, position: Position) => string}
 */
export function stepAddress({ address }, { deal, seat, ask, pass_offset, plays }) {
  const step = plays.length + Number(pass_offset > 0 && ask !== "pass");
  return boardAddress({ address, deal, seat, step });
}
