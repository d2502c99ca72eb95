// The rules in words: those in force at a table, and the guide for someone new to the game.

import { getText } from "./api.js";
import { card } from "./cards.js";
import { all, h } from "./dom.js";
import { dialog } from "./notices.js";

/** A person's own name for some rules may have the word already. @param {string} name */
export const rulesTitle = (name) => (/\brules?\b/i.test(name) ? name : `${name} rules`);

/** A table's rules, a sentence each. @param {Rules} rules */
export const rulesInForce = ({ sentences }) =>
  h(
    "ul.in-force",
    {},
    sentences.map((text) => h("li", {}, text)),
  );

/** The text is in rules.html, where `data-cards` asks for an illustration. */
export async function guide() {
  const text = h("div.prose");
  text.innerHTML = await getText("/static/rules.html");
  for (const row of all("[data-cards]", text))
    row.append(...String(row.dataset.cards).split(" ").map(card));
  return text;
}

/** The rules in force, over the parts of the guide that hold at every table. @param {Rules} rules */
export async function openRules(rules) {
  const opened = dialog(rulesTitle(rules.name), rulesInForce(rules));
  opened.classList.add("broad");
  const general = all("[data-every-table]", await guide());
  opened.firstElementChild?.append(h("div.prose", {}, general));
}
