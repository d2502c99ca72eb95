// A match looked back on: its score sheet, and the coach's review of each finished deal.

import { get, tablePath } from "../api.js";
import { h } from "../dom.js";
import { review } from "../review.js";
import { scoreGrid } from "../score-grid.js";
import { setPaperPage } from "../shell.js";
import { pathOf } from "../summaries.js";

export async function show() {
  /** @type {Results} */
  const results = await get(`${tablePath()}/deals`);
  const back = results.code && h("a.button", { href: pathOf(results) }, "Go to the table");
  setPaperPage("Review", scoreGrid(results), review(results), h("div.actions", {}, back));
}
