// Draws War: two piles, the cards laid in one round, and a line of text between them.

/** @import {Sprite} from "../sprites.js" */

import { count, fill, h } from "../dom.js";
import { portraitOf } from "../names.js";
import { Sprites } from "../sprites.js";
import { NAMES } from "./words.js";

const CARDS_A_LAYER = 4;
const TEXT_HEIGHT = 68;

export class Field {
  status = h("p.war-status", { role: "status" });
  #layer = h("div.sprites");
  #sprites = new Sprites(this.#layer);
  #counts = [h("b"), h("b")];
  #redraw = () => {};

  /** @param {() => void} onclick */
  constructor(onclick) {
    /** @param {number} player */
    const side = (player) =>
      h("div.war-side", {}, portraitOf(player), h("span", {}, NAMES[player]), this.#counts[player]);
    this.elements = [side(1), h("div.war-field", { onclick }, this.#layer, this.status), side(0)];
    new ResizeObserver(() => this.#redraw()).observe(this.#layer);
  }

  /**
   * @param {number[]} sizes what each player held as the round began
   * @param {WarRound | undefined} round
   * @param {number} laid how many of its cards each player has laid so far
   */
  draw(sizes, round, laid) {
    const isDecided = laid === round?.face_up.length;
    const counts = isDecided ? round.sizes : sizes.map((size) => Math.max(0, size - laid));
    counts.forEach((held, player) => fill(this.#counts[player], count(held, "card")));
    this.#redraw = () =>
      this.#sprites.show(sizes.flatMap((size, player) => this.#side(player, size, round, laid)));
    this.#redraw();
  }

  /**
   * @param {number} player
   * @param {number} size
   * @param {WarRound | undefined} round
   * @param {number} laid
   * @returns {Sprite[]}
   */
  #side(player, size, round, laid) {
    const { clientWidth: width, clientHeight: height } = this.#layer;
    const cardWidth = Math.min(width / 3.9, (height - TEXT_HEIGHT - 34) / 2.8, 170);
    this.#layer.style.setProperty("--card-width", `${cardWidth}px`);
    /** @param {number} owner */
    const pile = (owner, depth = 0) => ({
      x: width / 2 - 1.15 * cardWidth - depth,
      y: height / 2 + (owner ? -1 : 1) * (0.7 * cardWidth + TEXT_HEIGHT / 2 + 6) - depth,
    });
    const layers = Array.from({ length: Math.ceil((size - laid) / CARDS_A_LAYER) }, (_, z) => ({
      key: `${player}:${z}`,
      at: pile(player, z),
      z,
    }));
    if (!round) return layers;
    const step = Math.min(0.34 * cardWidth, (width / 2 - 0.7 * cardWidth) / Math.max(1, laid - 1));
    const last = round.laid[player].length - 1;
    const isShort = last < round.face_up.length - 1;
    const isWinner = round.winner === player && !round.ran_out && laid === round.face_up.length;
    const cards = round.laid[player].slice(0, laid).map((code, at) => ({
      key: `${round.number}:${code}`,
      code: round.face_up[at] || (isShort && at === last) ? code : null,
      at: { x: width / 2 + 0.1 * cardWidth + at * step, y: pile(player).y },
      from: pile(player),
      to: pile(round.winner ?? player),
      z: 20 + at,
      classes: [isWinner && at === last && "winning"],
    }));
    return [...layers, ...cards];
  }
}
