// The coach's answer to “why not this one?”.

/** @import {Seating} from "../names.js" */

import { chip } from "../cards.js";
import { fill, h, sentence } from "../dom.js";
import { explanation } from "./figures.js";

export class WhyNot {
  element = h("div.why-not", {}, h("p.quiet", {}, "Why not another? Tap a card to ask."));
  /** @type {Code[]} */
  #asked = [];

  /**
   * @param {Seating} table
   * @param {(cards: Code[]) => Promise<Explanation>} consult
   */
  constructor(table, consult) {
    this.table = table;
    this.consult = consult;
  }

  /** @param {Code[]} cards */
  async ask(cards) {
    this.#asked = cards;
    const question = h("b", {}, "What about ", cards.map(chip), "?");
    fill(this.element, question, h("p.quiet", {}, "The coach is thinking…"));
    const answer = await this.consult(cards).then(
      (said) => explanation(said, this.table),
      (error) => h("p", {}, sentence(error.message)),
    );
    if (this.#asked !== cards) return;
    fill(this.element, question, answer).scrollIntoView({ block: "nearest" });
  }
}
