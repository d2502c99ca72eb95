// Draws a frame: the cards, the players, the prompt and the place for a pass.

/**
 * @import {Choice} from "./choice.js"
 * @import {Frame} from "./frame.js"
 * @typedef {{text: string, tone: "" | "asking" | "warning"}} Remark
 */

import { fill, h } from "../dom.js";
import { Sprites } from "../sprites.js";
import { cardSprites } from "./card-sprites.js";
import { clockFace } from "./clock.js";
import { Layout } from "./layout.js";
import { Nameplate } from "./nameplate.js";

/** @type {(element: HTMLElement, at: {x: number, y: number}) => unknown} */
const place = (element, { x, y }) =>
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });

export class Stage {
  layer = h("div.sprites", { role: "group", "aria-label": "Your hand" });
  /** A place for buttons, in the dock: under the hand, or on a wide screen beside it. */
  tools = h("div.tools");
  #nearPlate = h("div");
  #sprites = new Sprites(this.layer);
  #prompt = h("p.prompt");
  #farPlates = h("div");
  #slots = h("div");
  /** @type {Nameplate[]} */
  #plates = [];

  /** @param {HTMLElement} button stands next to the prompt */
  constructor(button) {
    const call = h("div.call", {}, h("div", {}, this.#prompt, clockFace()), button);
    const parts = [h("div.inlay"), this.#farPlates, this.#slots, this.layer, call];
    this.element = h("div.stage", {}, parts);
    this.table = h("main.table", {}, this.element, h("div.dock", {}, this.#nearPlate, this.tools));
  }

  /**
   * @param {Frame} frame
   * @param {Choice} choice
   * @param {Remark} remark
   */
  draw(frame, choice, { text, tone }) {
    const { clientWidth, clientHeight } = this.element;
    const flank = clientWidth - this.tools.offsetLeft;
    const layout = new Layout(clientWidth, clientHeight, flank, frame);
    this.#setLengths(layout);
    this.#drawPlates(frame, layout);
    const slots = Array.from({ length: frame.ask === "pass" ? frame.rules.pass_size : 0 }, () =>
      h("div.slot"),
    );
    slots.forEach((slot, at) => place(slot, layout.slot(at)));
    fill(this.#slots, slots);
    this.#sprites.show(cardSprites(frame, layout, choice));
    fill(this.#prompt, text).className = `prompt ${tone}`;
  }

  /**
   * @param {Frame} frame
   * @param {Layout} layout
   */
  #drawPlates(frame, layout) {
    const { seats, nearSeat } = frame;
    const isSeatedAsBefore =
      this.#plates.length === seats.length &&
      this.#nearPlate.contains(this.#plates[nearSeat].element);
    if (!isSeatedAsBefore) {
      this.#plates = seats.map((_, seat) => new Nameplate(seat));
      const elements = this.#plates.map(({ element }) => element);
      fill(this.#farPlates, elements);
      fill(this.#nearPlate, elements[nearSeat]);
    }
    for (const plate of this.#plates) {
      plate.draw(frame);
      if (plate.seat !== nearSeat) place(plate.element, layout.chair(plate.seat));
    }
  }

  /** Give the style sheets the layout's lengths. @param {Layout} layout */
  #setLengths(layout) {
    const lengths = {
      "card-width": layout.cardWidth,
      "slot-width": layout.cardWidth * layout.slotScale,
      avatar: layout.avatar,
      reach: layout.reach,
      "top-y": layout.topY,
      "prompt-y": layout.promptY,
    };
    for (const [name, length] of Object.entries(lengths))
      this.table.style.setProperty(`--${name}`, `${length}px`);
    this.table.style.setProperty("--players", String(layout.frame.players));
    this.table.classList.toggle("flat", layout.isFlat);
  }
}
