// A table of figures.

import { h } from "./dom.js";

const row = ([head, ...cells]) => h("tr", {}, h("th", { scope: "row" }, head), cells.map((cell) => h("td", {}, cell)));

/** The first cell of each row heads it. A grid that does not fit scrolls by itself. */
export function grid(label, headings, rows, footer) {
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings.map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", {}, rows.map(row)),
    footer && h("tfoot", {}, row(footer)),
  );
  return h("div.grid", { role: "group", tabindex: 0, "aria-label": label }, table);
}
