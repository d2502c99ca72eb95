// The rules, as a page and for a dialog at the table.

import { card } from "../cards.js";
import { h } from "../dom.js";
import { setPaperPage } from "../shell.js";

/** The text is in rules.html, where `data-cards` asks for an illustration. */
export async function rulesText() {
  const text = h("div.prose");
  text.innerHTML = await (await fetch("/static/rules.html")).text();
  for (const row of text.querySelectorAll("[data-cards]"))
    row.append(...row.dataset.cards.split(" ").map(card));
  return text;
}

export const show = async () => setPaperPage("How to play", await rulesText());
