// Draws a frame: the cards, the players, the prompt and the place for a pass.

import { fill, h } from "../dom.js";
import { Sprites } from "../sprites.js";
import { cardSprites } from "./card-sprites.js";
import { PASS_SIZE } from "./frame.js";
import { Layout } from "./layout.js";
import { Nameplate } from "./nameplate.js";

const px = (length) => `${length}px`;

export class Stage {
  layer = h("div.sprites", { role: "group", "aria-label": "Your hand" });
  sprites = new Sprites(this.layer);
  #prompt = h("p.prompt");
  #slots = Array.from({ length: PASS_SIZE }, () => h("div.slot"));

  /** `button` stands in the middle, and `overlay` above everything. */
  constructor({ seats, seat }, button, overlay) {
    this.plates = seats.map((_, at) => new Nameplate(at));
    this.ownPlate = this.plates[seat].element;
    this.others = this.plates.filter((plate) => plate.seat !== seat);
    const plates = this.others.map(({ element }) => element);
    this.element = h(
      "div.stage",
      {},
      h("div.inlay"),
      plates,
      this.#slots,
      this.#prompt,
      this.layer,
      button,
      overlay,
    );
  }

  draw(frame, choice, { text, tone }) {
    const { clientWidth, clientHeight } = this.element;
    const layout = new Layout(clientWidth, clientHeight, frame.players, frame.seat, frame.share);
    this.#measure(layout);
    this.element.classList.toggle("picking", frame.ask === "pass");
    for (const plate of this.plates) plate.draw(frame);
    this.sprites.show(cardSprites(frame, layout, choice));
    fill(this.#prompt, text).className = `prompt ${tone}`;
  }

  #measure(layout) {
    const place = (element, { x, y }) => Object.assign(element.style, { left: px(x), top: px(y) });
    const lengths = {
      "card-width": layout.cardWidth,
      "slot-width": layout.cardWidth * layout.trickScale,
      avatar: layout.avatar,
      reach: layout.reach,
      "top-y": layout.topY,
      "prompt-y": layout.promptY,
      "button-y": layout.buttonY,
    };
    const table = this.element.parentElement;
    for (const [name, length] of Object.entries(lengths))
      table.style.setProperty(`--${name}`, px(length));
    table.classList.toggle("short", layout.isShort);
    for (const { element, seat } of this.others) place(element, layout.chair(seat));
    for (const [at, slot] of this.#slots.entries()) place(slot, layout.slot(at));
  }
}
