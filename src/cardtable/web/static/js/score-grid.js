// The scores of a match, deal by deal. A team has one column.

/** @import {Content} from "./dom.js" */

import { figure, h } from "./dom.js";
import { nameOf, portraitOf } from "./names.js";

/** @type {(head: string, cells: Content[]) => HTMLElement} */
const row = (head, cells) =>
  h(
    "tr",
    {},
    h("th", { scope: "row" }, head),
    cells.map((cell) => h("td", {}, cell)),
  );

/** @type {(result: DealResult, seat: number) => Content} */
const score = ({ scores, totals, shooters, feat, resets }, seat) => [
  shooters.includes(seat) &&
    h("span.feat", { role: "img", "aria-label": `shot the ${feat}`, "data-feat": feat }),
  figure(scores[seat]),
  resets.includes(seat) && h("small", {}, `back to ${totals[seat]}`),
];

/**
 * A grid that does not fit scrolls by itself.
 * @param {Results} table
 * @param {number[]} [wins] a seat for each match that has been won at this table
 */
export function scoreGrid(table, wins) {
  const { rules, sheet, totals } = table;
  const columns = rules.teams.map(([seat]) => seat);
  /** @param {number[]} team */
  const heading = (team) =>
    h(
      "th",
      { scope: "col" },
      h(
        "span.portraits",
        {},
        team.map((seat) => h("span", { "data-seat": seat }, portraitOf(seat))),
      ),
      h("span.name", {}, team.map((seat) => nameOf(table, seat)).join(" & ")),
      !table.solo && team.every((seat) => table.seats[seat].bot) && h("small", {}, "bot"),
    );
  /** @param {number} seat */
  const total = (seat) => {
    const isLowest = sheet.length > 0 && totals[seat] === Math.min(...totals);
    return h(isLowest ? "span.lowest" : "span", {}, figure(totals[seat]));
  };
  const rows = sheet.map((result) =>
    row(
      String(result.number),
      columns.map((seat) => score(result, seat)),
    ),
  );
  const [first] = sheet;
  const earlier = columns.map((seat) => figure(first?.earlier_totals[seat]));
  if (first?.number > 1) rows.unshift(row(`To ${first.number - 1}`, earlier));
  else if (first?.earlier_totals.some(Boolean)) rows.unshift(row("Start", earlier));
  const tally = wins && columns.map((seat) => figure(wins.filter((each) => each === seat).length));
  const headings = [h("th", { scope: "col" }, "Deal"), rules.teams.map(heading)];
  const grid = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows),
    h("tfoot", {}, row("Total", columns.map(total)), tally && row("Wins", tally)),
  );
  return h("div.grid", { role: "group", tabindex: 0, "aria-label": "Scores" }, grid);
}
