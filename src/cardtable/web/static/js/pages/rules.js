// How to play.

import { h } from "../dom.js";
import { guide } from "../rules-text.js";
import { setPaperPage } from "../shell.js";

export async function show() {
  const lesson = h("a.button.primary", { href: "/lesson" }, "Learn by playing: 3 minutes");
  setPaperPage("How to play", h("div.actions", {}, lesson), await guide());
}
