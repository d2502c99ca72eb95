// The coach's figures, as tables and sentences.

/**
 * @import {Content} from "../dom.js"
 * @import {Seating} from "../names.js"
 * @import {WhyNot} from "./why-not.js"
 */

import { get } from "../api.js";
import { chip } from "../cards.js";
import { fill, h } from "../dom.js";
import { withNames } from "../names.js";

/** @type {Record<string, "queen" | "moon" | "moon_against" | "win">} */
const CHANCES = { Queen: "queen", Moon: "moon", "Moon against": "moon_against", Match: "win" };

/** To one place, with a proper minus sign. @param {number} n */
export const tenths = (n) => (Math.round(n * 10) / 10 || 0).toFixed(1).replace("-", "−");

/** Each row begins with its own heading. @type {(headings: Content[], rows: Content[][]) => HTMLElement} */
export function numbers(headings, rows) {
  /** @param {Content[]} cells */
  const row = ([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table.numbers", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows.map(row)));
}

/**
 * A chance that no choice has is left out.
 * @type {(options: Figures[], whyNot?: WhyNot | null) => HTMLElement}
 */
export function optionsTable(options, whyNot) {
  const chances = Object.entries(CHANCES).filter(([, key]) =>
    options.some((each) => each[key] >= 0.005),
  );
  /** @param {Code[]} cards */
  const choice = (cards) =>
    whyNot
      ? h(
          "button.link",
          { onclick: () => whyNot.ask(cards), title: "Ask about this" },
          cards.map(chip),
        )
      : cards.map(chip);
  /** @param {Figures} option */
  const row = (option) => [
    choice(option.cards),
    [tenths(option.points), h("small", {}, `\u00a0±${tenths(option.ci95)}`)],
    ...chances.map(([, key]) => `${Math.round(100 * option[key])}%`),
  ];
  return numbers(["Choice", "Points", ...chances.map(([label]) => label)], options.map(row));
}

/** @type {(said: Explanation, table: Seating) => Content} */
export const explanation = ({ reason, themes }, table) => [
  themes.length > 0 &&
    h(
      "p.themes",
      {},
      themes.map((title) => h("span.badge", {}, title)),
    ),
  h("p", {}, withNames(table, reason)),
];

/**
 * What the coach makes of a choice. A mistake and its better come first, as measured again.
 * @type {(verdict: Verdict, table: Seating, whyNot?: WhyNot | null) => Content}
 */
export function verdictNote(verdict, table, whyNot) {
  const { chosen, best, loss, options } = verdict;
  const lost = h("span.badge.lost", {}, `${tenths(loss)} points lost`);
  const first = loss ? [best, chosen] : [];
  const rest = options.filter(({ cards }) => first.every((each) => `${each.cards}` !== `${cards}`));
  return [
    loss > 0 && h("p", {}, lost, " Better: ", best.cards.map(chip)),
    explanation(verdict, table),
    whyNot?.element,
    loss > 0 && optionsTable(first, whyNot),
    rest.length > 0 && [
      loss > 0 && h("p.quiet", {}, "The others, from a quicker look:"),
      optionsTable(rest, whyNot),
    ],
  ];
}

/** Shown while the coach works. It says so if that will take long. @param {string} words */
export function working(words) {
  const label = h("span", {}, words);
  get("/api/compiling").then(
    ({ notice }) => notice && fill(label, notice),
    () => {}, // The work's own request reports the fault.
  );
  return h("label.stacked", {}, label, h("progress"));
}
