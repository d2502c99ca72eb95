// A position on paper: the points, the tricks so far, and a hand.

/** @import {Content} from "../dom.js" */

import { arranged, card, chip } from "../cards.js";
import { figure, h } from "../dom.js";

/** @typedef {(seat: number) => string} Namer */

/** @type {(label: string, ...content: Content[]) => HTMLElement} */
export const line = (label, ...content) => h("div", {}, h("dt", {}, label), h("dd", {}, content));

/** @param {Position} position */
export const passLine = ({ passed, received }) =>
  received.length > 0 && [line("Passed", passed.map(chip)), line("Received", received.map(chip))];

/** Names for where only the seats' order is known. @type {(position: Position) => Namer} */
const seatNames = (position) => (seat) => (seat === position.seat ? "You" : `HAND ${seat + 1}`);

/**
 * Cards side by side, each over the name of its player.
 * @type {(plays: Play[], name: Namer, winner?: number) => HTMLElement}
 */
export const trickCards = (plays, name, winner) =>
  h(
    "div.card-row",
    {},
    plays.map(([seat, code]) =>
      h(
        seat === winner ? "figure.winner" : "figure",
        {},
        card(code),
        h("figcaption", {}, name(seat)),
      ),
    ),
  );

/**
 * A hand in a row. The cards of a mistake, and those that were better, stand out.
 * @type {(hand: Code[], chosen?: Code[], better?: Code[]) => HTMLElement}
 */
export function heldCards(hand, chosen = [], better = []) {
  /** @param {Code} code */
  const marked = (code) => {
    const element = card(code);
    element.classList.toggle("chosen", chosen.includes(code) && !better.includes(code));
    element.classList.toggle("better", better.includes(code));
    return element;
  };
  return h("div.held", {}, arranged(hand).map(marked));
}

/** All that a seat knows besides its hand. @param {{position: Position, rules: Rules}} seen */
export function knowledge({ position, rules }) {
  const { ask, plays, points, earlier_totals: totals, seat, pass_offset } = position;
  const name = seatNames(position);
  const gathered = plays.length - (plays.length % points.length);
  /** @param {number[]} numbers */
  const bySeat = (numbers) =>
    numbers.map((n, seat) => h("span.group", {}, `${name(seat)}: ${figure(n)}`));
  const tricks = Array.from({ length: gathered / points.length }, (_, at) =>
    plays.slice(at * points.length, (at + 1) * points.length).map(([, code]) => chip(code)),
  );
  return [
    h(
      "dl.lines",
      {},
      line("Rules", rules.name),
      totals.some(Boolean) && line("Totals", bySeat(totals)),
      points.some(Boolean) && line("Points", bySeat(points)),
      ask === "pass" && line("Pass to", name((seat + pass_offset) % points.length)),
      passLine(position),
      gathered > 0 &&
        line(
          "Gone",
          tricks.map((trick) => h("span.group", {}, trick)),
        ),
    ),
    gathered < plays.length && trickCards(plays.slice(gathered), name),
  ];
}
