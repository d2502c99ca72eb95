// The coach's advice, as a note above the table.

/**
 * @import {Content} from "../dom.js"
 * @import {Frame} from "./frame.js"
 */

import { chip } from "../cards.js";
import { iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { withNames } from "../names.js";

const MOST_OPTIONS = 4;

/** @type {(hint: Hint, ask: string | null) => Content} */
function heading({ options, instead }, ask) {
  const best = options[0].cards;
  if (!instead.length) return [`Best ${ask === "pass" ? "pass" : "card"}: `, best.map(chip), "."];
  const verb = ask !== "pass" ? "" : best.includes(instead[0]) ? "keep " : "pass ";
  return [`Why not ${verb}`, instead.map(chip), "?"];
}

export class HintNote {
  /** Takes the bar's place while it is open, so that a hint covers nothing of the table. */
  element = h("aside.hint", { role: "status" });
  /** The hint as it first came. @type {Hint | null} */
  #plain = null;
  /** The card that was last asked about. @type {Code | undefined} */
  #asked;
  #send;

  /** @param {(action: Action) => boolean} send */
  constructor(send) {
    this.#send = send;
  }

  get isOpen() {
    return this.#plain !== null;
  }

  /** Ask for a hint, or why not `code`. Whether that could be done. @param {Code} [code] */
  ask(code) {
    this.#asked = code;
    return this.#send({ type: "hint", instead: code ? [code] : [] });
  }

  /** Go back from an answer about a card to the hint itself. @param {Frame} frame */
  revert(frame) {
    if (!this.#asked || !this.#plain) return;
    this.#asked = undefined;
    this.show(this.#plain, frame);
  }

  /**
   * An answer is dropped if its question has been overtaken.
   * @param {Hint} hint
   * @param {Frame} frame
   */
  show(hint, frame) {
    const { element } = this;
    const { options, reason, instead } = hint;
    if (instead[0] !== this.#asked) return;
    if (!instead.length) this.#plain = hint;
    const compared = options
      .filter(({ cards }, at) => at < MOST_OPTIONS || cards.join() === instead.join())
      .map(({ cards, points }) => h("span.option", {}, cards.map(chip), ` ${points?.toFixed(1)}`));
    element.style.setProperty("--tallest", `${element.offsetHeight}px`); // The cards keep still.
    fill(
      element,
      h(
        "div",
        { tabindex: 0 },
        h("p", {}, h("b", {}, heading(hint, frame.ask)), " ", withNames(frame, reason)),
        options.length > 1 && h("p.quiet", {}, "Points to expect: ", compared),
        options.length > 1 &&
          !instead.length &&
          h("p.quiet", {}, "Pick another card to ask why not."),
      ),
      iconButton("close", "Close the hint", () => this.close()),
    );
  }

  close() {
    this.#plain = null;
    this.#asked = undefined;
    fill(this.element);
  }
}
