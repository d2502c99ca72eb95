// A page that shows the host's saved matches, and so is closed to visitors.

import { get } from "./api.js";
import { h } from "./dom.js";
import { setPaperPage } from "./shell.js";

/** Show `draw(rows)` for the rows at `path`, or `emptyText` if there are none. */
export async function showHostPage(title, path, draw, emptyText) {
  if (!(await get("/api/house")).is_host) {
    const command = h("code", {}, "cardtable serve");
    return setPaperPage(
      title,
      h(
        "p",
        {},
        "This page belongs to the host of this server. If that is you, open the link that ",
        command,
        " printed.",
      ),
    );
  }
  const rows = await get(path);
  return setPaperPage(title, rows.length ? draw(rows) : h("p", {}, emptyText));
}
