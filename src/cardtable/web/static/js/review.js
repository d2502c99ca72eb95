// The coach's review of one finished deal at a time.

/** @import {Content} from "./dom.js" */

import { get, goToTable } from "./api.js";
import { chip } from "./cards.js";
import { heldCards, trickCards } from "./coach/board.js";
import { explanation, working } from "./coach/figures.js";
import { button, menu } from "./controls.js";
import { fill, h, sentence } from "./dom.js";
import { nameOf } from "./names.js";
import { addressOf, stepAddress } from "./summaries.js";

/** @type {(table: Results, plays: Play[], winner?: number) => HTMLElement} */
export const trickRow = (table, plays, winner) =>
  trickCards(plays, (seat) => nameOf(table, seat), winner);

/** @type {(table: Results, mistake: Mistake) => HTMLElement} */
function mistakeItem(table, mistake) {
  const { position, chosen, better, loss } = mistake;
  const { ask, plays, tricks, hand } = position;
  const trick = plays.slice(tricks.length * table.seats.length);
  const moment =
    ask === "pass" ? "The pass" : `Trick ${tricks.length + 1}${trick.length ? "" : ", your lead"}`;
  return h(
    "li.mistake",
    {},
    h("h3", {}, moment, h("span.badge.lost", {}, `+${loss.toFixed(1)} points`)),
    trick.length > 0 && trickRow(table, trick),
    heldCards(hand, chosen, better),
    h(
      "p",
      {},
      ask === "pass" ? "You passed " : "You played ",
      chosen.map(chip),
      ". Better: ",
      better.map(chip),
      ".",
    ),
    explanation(mistake, table),
    h("a.button", { href: stepAddress(table, position) }, "See it on the board"),
  );
}

/** @type {(table: Results, deal: number, signal: AbortSignal) => Promise<Content>} */
async function findings(table, deal, signal) {
  const own = table.own_deals.find(({ number }) => number === deal);
  if (!own) return h("p", {}, "You did not play this deal.");
  /** @type {Mistake[]} */
  const mistakes = await get(`${addressOf(table)}/deals/${deal}/review`, signal);
  if (!mistakes.length)
    return h("p", {}, "The coach finds no clear mistake in this deal. Well played.");
  const whose = own.had_stand_in
    ? "The costliest decisions of your seat. A bot made some of its moves."
    : "Your costliest decisions, judged only on what you could see.";
  const items = mistakes.map((each) => mistakeItem({ ...table, seat: own.seat }, each));
  return [h("p.quiet", {}, whose), h("ul.rows", {}, items)];
}

/** The finished deals, for a menu. @param {Results} table */
export const dealLabels = ({ sheet }) =>
  Object.fromEntries(sheet.map(({ number }) => [number, `Deal ${number}`]));

/** Starts with the last deal of `table` that we played, and offers the others. @param {Results} table */
export function review(table) {
  const address = addressOf(table);
  const verdict = h("div", { "aria-live": "polite" });
  const replay = h("a.button.primary", {}, "Step through it");
  let shown = 0;
  let asking = new AbortController();
  /** @param {number} deal */
  async function look(deal) {
    shown = deal;
    asking.abort(); // Arrow keys run through the menu.
    const { signal } = (asking = new AbortController());
    replay.href = `${address}/replay?deal=${deal}`;
    fill(verdict, working("The coach is going through the deal…"));
    const content = await findings(table, deal, signal).catch((error) =>
      h("p", {}, sentence(error.message)),
    );
    if (!signal.aborted) fill(verdict, content);
  }
  look((table.own_deals.at(-1) ?? table.sheet[table.sheet.length - 1]).number);
  return h(
    "section.review",
    {},
    table.sheet.length > 1 &&
      menu("Deal to review", dealLabels(table), String(shown), (deal) => look(Number(deal))),
    verdict,
    h(
      "div.actions",
      {},
      replay,
      table.solo &&
        button("Play this deal again", () => goToTable(`${address}/deals/${shown}/again`)),
      h("a.button", { href: `${address}/record`, download: true }, "Save the record"),
    ),
  );
}
