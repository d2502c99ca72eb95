// How the host has done against each kind of opponent.

import { capitalised, h } from "../dom.js";
import { showHostPage } from "../host-page.js";

function figures(row) {
  const figure = (value, label) => h("div", {}, h("dt", {}, label), h("dd", {}, String(value)));
  const tally = (n, noun, verb = "") => figure(n, `${noun}${n === 1 ? "" : "s"}${verb}`);
  return h(
    "li",
    {},
    h(
      "h2",
      {},
      capitalised(row.opponents),
      row.assisted && h("span.quiet", {}, " with hints, undo or open hands"),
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

export const show = () =>
  showHostPage(
    "Statistics",
    "/api/stats",
    (rows) => h("ul.rows", {}, rows.map(figures)),
    "Finish a deal, and your figures will appear here.",
  );
