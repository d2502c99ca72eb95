// The coach's advice, as a note above the table.

import { chip } from "../cards.js";
import { iconButton } from "../controls.js";
import { h } from "../dom.js";

const MOST_OPTIONS = 4;

/** @type {(hint: Hint, ask: string, close: () => void) => HTMLElement[]} */
export function hintNote({ options, reason }, ask, close) {
  const compared = options
    .slice(0, MOST_OPTIONS)
    .map(({ cards, points }) => h("span.option", {}, cards.map(chip), ` ${points?.toFixed(1)}`));
  const advice = h(
    "b",
    {},
    `Best ${ask === "pass" ? "pass" : "card"}: `,
    options[0].cards.map(chip),
  );
  return [
    h(
      "div",
      { tabindex: 0 },
      h("p", {}, advice, ". ", reason),
      options.length > 1 && h("p.quiet", {}, "Points to expect: ", compared),
    ),
    iconButton("close", "Close the hint", close),
  ];
}
