// The coach's review of one finished deal at a time.

import { get, goToTable, tablePath } from "./api.js";
import { chip } from "./cards.js";
import { heldCards, trickCards } from "./coach/board.js";
import { working } from "./coach/figures.js";
import { button, menu } from "./controls.js";
import { fill, h, sentence } from "./dom.js";
import { nameOf } from "./names.js";

/** @type {(table: Results, plays: Play[], winner?: number) => HTMLElement} */
export const trickRow = (table, plays, winner) =>
  trickCards(plays, (seat) => nameOf(table, seat), winner);

/** @type {(table: Results, mistake: Mistake) => HTMLElement} */
function mistakeItem(table, mistake) {
  const { ask, plays, tricks, hand, chosen, better, loss, reason } = mistake;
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
      ". ",
      reason,
    ),
  );
}

/** Starts with the last finished deal of `table`, and offers the others. @param {Results} table */
export function review(table) {
  const verdict = h("div", { "aria-live": "polite" });
  const replay = h("a.button.primary", {}, "Step through it");
  let shown = 0;
  /** @param {number} deal */
  async function look(deal) {
    shown = deal;
    replay.href = `${tablePath()}/replay?deal=${deal}`;
    fill(verdict, working("The coach is going through the deal…"));
    const content = await get(`${tablePath()}/deals/${deal}/review`).then(
      (/** @type {Mistake[]} */ mistakes) =>
        mistakes.length
          ? [
              h("p.quiet", {}, "Your costliest decisions, judged only on what you could see."),
              h(
                "ul.rows",
                {},
                mistakes.map((each) => mistakeItem(table, each)),
              ),
            ]
          : h("p", {}, "The coach finds no clear mistake in this deal. Well played."),
      (error) => h("p", {}, sentence(error.message)),
    );
    if (shown === deal) fill(verdict, content);
  }
  const deals = Object.fromEntries(table.sheet.map((_, at) => [at + 1, `Deal ${at + 1}`]));
  look(table.sheet.length);
  return h(
    "section.review",
    {},
    table.sheet.length > 1 &&
      menu("Deal to review", deals, String(shown), (deal) => look(Number(deal))),
    verdict,
    h(
      "div.actions",
      {},
      replay,
      table.solo &&
        button("Play this deal again", () => goToTable(`${tablePath()}/deals/${shown}/again`)),
      h("a.button", { href: `${tablePath()}/record`, download: true }, "Save the record"),
    ),
  );
}
