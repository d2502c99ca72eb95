// The coach's review of one finished deal at a time.

import { get, goToTable, tablePath } from "./api.js";
import { arranged, card, chip } from "./cards.js";
import { button, menu } from "./controls.js";
import { fill, h, sentence } from "./dom.js";
import { nameOf } from "./names.js";

/**
 * Cards side by side, each over the name of its player.
 * @type {(table: Results, plays: Play[], winner?: number) => HTMLElement}
 */
export function trickRow(table, plays, winner) {
  /** @param {Play} play */
  const shown = ([seat, code]) =>
    h(
      seat === winner ? "figure.winner" : "figure",
      {},
      card(code),
      h("figcaption", {}, nameOf(table, seat)),
    );
  return h("div.card-row", {}, plays.map(shown));
}

/** @type {(table: Results, mistake: Mistake) => HTMLElement} */
function lesson(table, mistake) {
  const { ask, plays, tricks, hand, chosen, better, loss, reason } = mistake;
  const trick = plays.slice(tricks.length * table.seats.length);
  /** @param {Code} code */
  const marked = (code) => {
    const element = card(code);
    element.classList.toggle("chosen", chosen.includes(code) && !better.includes(code));
    element.classList.toggle("better", better.includes(code));
    return element;
  };
  const moment =
    ask === "pass" ? "The pass" : `Trick ${tricks.length + 1}${trick.length ? "" : ", your lead"}`;
  return h(
    "li.lesson",
    {},
    h("h3", {}, moment, h("span.badge.lost", {}, `+${loss.toFixed(1)} points`)),
    trick.length > 0 && trickRow(table, trick),
    h("div.held", {}, arranged(hand).map(marked)),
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
  let shown = 0;
  /** @param {number} deal */
  async function look(deal) {
    shown = deal;
    const waiting = h("span", {}, "The coach is going through the deal…");
    fill(verdict, h("label.stacked", {}, waiting, h("progress")));
    get("/api/compiling").then(
      ({ notice }) => notice && fill(waiting, notice),
      () => {}, // The review's own request reports the fault.
    );
    const content = await get(`${tablePath()}/deals/${deal}/review`).then(
      (/** @type {Mistake[]} */ mistakes) =>
        mistakes.length
          ? [
              h("p.quiet", {}, "Your costliest decisions, judged only on what you could see."),
              h(
                "ul.rows",
                {},
                mistakes.map((each) => lesson(table, each)),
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
    menu("Deal to review", deals, String(shown), (deal) => look(Number(deal))),
    verdict,
    h(
      "div.actions",
      {},
      table.solo &&
        button("Play this deal again", () => goToTable(`${tablePath()}/deals/${shown}/again`)),
      h("a.button", { href: `${tablePath()}/record`, download: true }, "Save the record"),
    ),
  );
}
