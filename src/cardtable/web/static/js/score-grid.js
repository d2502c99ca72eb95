// The scores of a match, deal by deal.

import { h } from "./dom.js";
import { nameOf, portraitOf } from "./names.js";

const row = ([head, ...cells]) =>
  h(
    "tr",
    {},
    h("th", { scope: "row" }, head),
    cells.map((cell) => h("td", {}, cell)),
  );

/** The first cell of each row heads it. A grid that does not fit scrolls by itself. */
function grid(headings, rows, footer) {
  const table = h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", {}, rows.map(row)),
    h("tfoot", {}, row(footer)),
  );
  return h("div.grid", { role: "group", tabindex: 0, "aria-label": "Scores" }, table);
}

export function scoreGrid(table) {
  const { seats, sheet, totals } = table;
  const heading = (_, seat) => [portraitOf(seat), h("span.name", {}, nameOf(table, seat))];
  const moon = () => h("span.moon-mark", { role: "img", "aria-label": "shot the moon" });
  const rows = sheet.map(({ scores, shooter }, at) => [
    String(at + 1),
    ...scores.map((score, seat) => [seat === shooter && moon(), String(score)]),
  ]);
  const total = (points) =>
    h(sheet.length && points === Math.min(...totals) ? "span.lowest" : "span", {}, String(points));
  return grid(["Deal", ...seats.map(heading)], rows, ["Total", ...totals.map(total)]);
}
