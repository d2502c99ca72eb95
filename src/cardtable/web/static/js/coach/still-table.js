// The table itself, showing one move of a finished deal.

/** @import {Choice} from "../table/choice.js" */

import { h } from "../dom.js";
import { nameOf } from "../names.js";
import { frameOf } from "../table/frame.js";
import { Stage } from "../table/stage.js";
import { prompt } from "../table/words.js";

export class StillTable {
  #stage = new Stage(h("span"));
  #draw = () => {};
  element = this.#stage.table;

  /** @param {(code: Code) => void} onTap for a card in the hand */
  constructor(onTap) {
    this.#stage.layer.ariaLabel = "The hand";
    this.#stage.layer.onclick = ({ target }) => {
      const code = /** @type {Element} */ (target).closest(".own")?.getAttribute("data-key");
      if (code) onTap(code);
    };
    new ResizeObserver(() => this.#draw()).observe(this.#stage.element);
  }

  /**
   * The move of `step` lies on the table, and a better one glows.
   * @param {Results} table
   * @param {ReplayStep} step
   * @param {Position} after that move
   */
  show(table, { position, verdict, dealer }, after) {
    const isPass = position.ask === "pass";
    const seen = isPass ? position : after;
    const known = {
      ...table,
      ...seen,
      dealer,
      reader: table.seat,
      seats: table.seats.map((each) => ({ ...each, present: true })),
      totals: position.earlier_totals,
      waiting_on: [],
      ready: [],
    };
    const scene = /** @type {Scene} */ (/** @type {unknown} */ (known)); // Nobody is to move.
    const moment = { played: seen.plays.length, gathered: position.tricks.length };
    const frame = frameOf(scene, { ...moment, phase: isPass ? "passing" : "playing" });
    const choice = /** @type {Choice} */ ({
      picks: isPass ? after.passed : [],
      lifted: null,
      hinted: verdict?.loss ? verdict.best.cards : [],
    });
    const passed = isPass && `The pass to ${nameOf(frame, frame.receiver)}`;
    const text = passed || (frame.outcome ? prompt({ ...frame, ask: null }, choice) : "");
    this.#draw = () =>
      this.#stage.draw({ ...frame, ask: isPass ? "pass" : null }, choice, { text, tone: "" });
    this.#draw();
  }
}
