// The scores of a match, deal by deal.

import { h } from "./dom.js";
import { grid } from "./grid.js";
import { nameOf, portraitOf } from "./people.js";

export function scoreGrid(table) {
  const { seats, sheet, totals } = table;
  const heading = (_, seat) => [portraitOf(seat), h("span.name", {}, nameOf(table, seat))];
  const moon = () => h("span.moon-mark", { role: "img", "aria-label": "shot the moon" });
  const rows = sheet.map(({ scores, shooter }, at) => [String(at + 1), ...scores.map((score, seat) => [seat === shooter && moon(), String(score)])]);
  const total = (points) => h(sheet.length && points === Math.min(...totals) ? "span.lowest" : "span", {}, String(points));
  return grid("Scores", ["Deal", ...seats.map(heading)], rows, ["Total", ...totals.map(total)]);
}
