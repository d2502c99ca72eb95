// What the player has singled out in the hand, and not yet sent.

/** @import {Frame} from "./frame.js" */

import { load, save } from "../storage.js";

export class Choice {
  /** The cards picked for a pass. A reload keeps them. @type {Code[]} */
  picks = [];
  /** The card raised by a first tap. @type {Code | null} */
  lifted = null;
  liftedBy = "";
  /** The move that the tutor is looking at. @type {Code[] | null} */
  checking = null;
  /** @type {Code[]} */
  hinted;
  #question;

  /** @param {Frame} frame */
  constructor({ ask, hand, lesson }) {
    this.hinted = (ask && lesson?.cards) || [];
    this.#question = [location.pathname, ask, hand.toSorted()].join();
    const stored = load("sessionStorage", "picks");
    if (stored?.question === this.#question) this.picks = stored.picks;
  }

  /**
   * @param {Code | null} code
   * @param {string} how
   */
  lift(code, how = "") {
    [this.lifted, this.liftedBy, this.checking] = [code, how, null];
  }

  /** Pick a card, or take it back. @param {Code} code */
  toggle(code) {
    const { picks } = this;
    this.checking = null;
    this.picks = picks.includes(code) ? picks.filter((each) => each !== code) : [...picks, code];
    save("sessionStorage", "picks", { question: this.#question, picks: this.picks });
  }
}
