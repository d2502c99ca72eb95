// How the host has done against each kind of opponent.

import { capitalised, h } from "../dom.js";
import { showHostPage } from "../host-page.js";

function figures(row) {
  const figure = (value, label) => h("div", {}, h("dt", {}, label), h("dd", {}, String(value)));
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
      figure(`${row.won} of ${row.matches}`, "matches won"),
      figure(row.deals, "deals"),
      figure(row.points_a_deal.toFixed(1), "points a deal"),
      figure(row.queens, "queens taken"),
      figure(row.moons_shot, "moons shot"),
      figure(row.moons_allowed, "moons allowed"),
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
