// How a person has done against each kind of opponent.

import { get } from "../api.js";
import { capitalised, h } from "../dom.js";
import { setPaperPage } from "../shell.js";

const CLASSIC_STAKE = 26;

/** @param {Stats} row */
function figures(row) {
  /** @type {(value: string | number, label: string) => HTMLElement} */
  const figure = (value, label) => h("div", {}, h("dt", {}, label), h("dd", {}, String(value)));
  /** @type {(n: number, noun: string, verb?: string) => HTMLElement} */
  const tally = (n, noun, verb = "") => figure(n, `${noun}${n === 1 ? "" : "s"}${verb}`);
  return h(
    "li",
    {},
    h(
      "h2",
      {},
      capitalised(row.opponents),
      row.stake !== CLASSIC_STAKE && `, ${row.stake} points at stake`,
      row.assisted && h("span.quiet", {}, " with hints, undo, open hands or a stand-in"),
    ),
    h(
      "dl.figures",
      {},
      row.matches > 0 &&
        figure(`${row.won} of ${row.matches}`, `${row.matches === 1 ? "match" : "matches"} won`),
      tally(row.deals, "deal"),
      figure(row.points_a_deal.toFixed(1), "points a deal"),
      tally(row.queens, "queen", " taken"),
      tally(row.moons_shot, "moon", " shot"),
      tally(row.moons_allowed, "moon", " allowed"),
    ),
  );
}

export async function show() {
  /** @type {Stats[]} */
  const rows = await get("/api/stats");
  setPaperPage(
    "Statistics",
    rows.length
      ? h("ul.rows", {}, rows.map(figures))
      : h("p", {}, "Finish a deal, and your figures will appear here."),
  );
}
