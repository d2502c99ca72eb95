// A position on paper: the points, the tricks so far, and a hand.

/**
 * @import {Content} from "../dom.js"
 * @import {Seating} from "../names.js"
 */

import { arranged, card, chip } from "../cards.js";
import { figure, h } from "../dom.js";
import { nameOf, teamOf } from "../names.js";
import { openRules } from "../rules-text.js";
import { numbers } from "./figures.js";

/** @typedef {(seat: number) => string} Namer */

/** @type {(label: string, ...content: Content[]) => HTMLElement} */
export const line = (label, ...content) => h("div", {}, h("dt", {}, label), h("dd", {}, content));

/** @type {Player} */
const BOT = { name: "", bot: "hard", present: true, stand_in: false, is_free: false };

/** Without `seats`, the others are bots. @type {(seen: {position: Position, seats?: Player[] | null}) => Seating} */
export const seating = ({ position, seats }) => ({
  seat: position.seat,
  seats: seats ?? position.points.map(() => BOT),
});

/** @type {(position: Position, name: Namer) => Content} */
export function passLines({ ask, seat, pass_offset, points, passed, received }, name) {
  const [receiver, giver] = [pass_offset, points.length - pass_offset].map((offset) =>
    name((seat + offset) % points.length),
  );
  if (ask === "pass") return line("Pass to", receiver);
  return (
    received.length > 0 && [
      line("Passed", passed.map(chip), ` to ${receiver}`),
      line("Received", received.map(chip), ` from ${giver}`),
    ]
  );
}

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

/** The totals, the points, and each finished trick, under their players. @type {(position: Position, name: Namer) => Content} */
export function tricksTable({ plays, tricks, points, earlier_totals: totals }, name) {
  const players = points.length;
  /** @type {(trick: Trick, at: number) => Content[]} */
  function trickRow({ winner }, at) {
    const trick = plays.slice(at * players, (at + 1) * players);
    /** @param {Play} play */
    function cell([seat, code]) {
      const marks = [seat === trick[0][0] && "led", seat === winner && "took"].filter(Boolean);
      return h("span", { class: marks.join(" ") }, chip(code), h("span.unseen", {}, marks.join()));
    }
    return [`Trick ${at + 1}`, ...trick.toSorted(([a], [b]) => a - b).map(cell)];
  }
  const rows = [
    ...(totals.some(Boolean) ? [["Totals", ...totals.map(figure)]] : []),
    ...tricks.map(trickRow),
    ...(tricks.length ? [["Points", ...points.map(figure)]] : []),
  ];
  const headings = [h("span.unseen", {}, "Player"), ...points.map((_, seat) => name(seat))];
  const key = h("p.quiet", {}, h("span.led", {}, "led"), " ", h("span.took", {}, "took it"));
  return rows.length > 0 && h("div.tricks", {}, numbers(headings, rows), tricks.length > 0 && key);
}

/** All that a seat knows besides its hand. @param {{position: Position, rules: Rules, seats?: Player[] | null}} seen */
export function knowledge(seen) {
  const { position, rules } = seen;
  /** @type {Namer} */
  const name = (seat) => nameOf(seating(seen), seat);
  const trick = position.plays.slice(position.tricks.length * position.points.length);
  const partner = teamOf(seen, position.seat).find((seat) => seat !== position.seat);
  return [
    h(
      "dl.lines",
      {},
      line(
        "Rules",
        h("button.link", { onclick: () => openRules(rules) }, rules.name),
        ` · ${rules.length}`,
        rules.deals !== null && ` · deal ${position.deal}`,
      ),
      partner !== undefined && line("Partner", name(partner)),
      passLines(position, name),
    ),
    tricksTable(position, name),
    trick.length > 0 && trickCards(trick, name),
  ];
}
