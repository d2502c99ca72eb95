// Which cards are on the stage in a frame, and where.

/**
 * @import {Sprite} from "../sprites.js"
 * @import {Choice} from "./choice.js"
 * @import {Frame} from "./frame.js"
 * @import {Layout} from "./layout.js"
 * @typedef {(frame: Frame, layout: Layout, choice: Choice) => Sprite[]} Placer
 */

import { cardName } from "../cards.js";
import { count } from "../dom.js";

const Z = { backs: 1, hand: 30, middle: 60 };
const DEALING_MOVES = 1.4; // How long the last card dealt waits, in moves.

/**
 * While dealing, cards come from the middle one after another.
 * @type {(layout: Layout, share: number) => Partial<Sprite>}
 */
const fromPack = ({ frame, centre }, share) =>
  frame.phase === "dealing"
    ? { from: { ...centre, scale: 0.5 }, delay: DEALING_MOVES * share }
    : {};

/** @type {Placer} */
function backs(frame, layout) {
  /** @param {number} seat */
  const isShown = (seat) => seat !== frame.seat && (!layout.isFlat || seat === frame.nearSeat);
  return frame.seats.flatMap(({ held }, seat) =>
    Array.from({ length: isShown(seat) ? held : 0 }, (_, at) => ({
      key: `${frame.deal}:${seat}:${at}`,
      at: layout.back(seat, at, held),
      to: layout.chair(seat),
      z: Z.backs + at,
      classes: ["small"],
      ...fromPack(layout, at / held),
    })),
  );
}

/** @type {Placer} */
function hand(frame, layout, { picks, lifted, hinted }) {
  const { phase, ask, legal, received } = frame;
  const values = frame.rules.marked_values;
  const aside = phase === "receiving" ? received : picks;
  return frame.hand.map((code, at) => {
    const slot = aside.indexOf(code);
    const isNew = received.includes(code) && frame.gathered === 0;
    const isBarred = ask === "play" && !legal.includes(code);
    // In two rows, a card that stayed raised would hide the one behind it.
    const isRaised = lifted ? code === lifted : hinted.includes(code) && layout.rows === 1;
    const pose = slot < 0 ? layout.inHand(at, frame.hand.length, isRaised) : layout.slot(slot);
    return {
      key: code,
      code,
      value: values[code],
      at: pose,
      z: (slot < 0 ? Z.hand : Z.middle) + at,
      from: phase === "receiving" ? layout.chair(frame.giver) : null,
      to: slot < 0 ? null : layout.chair(frame.receiver),
      label: [
        cardName(code),
        code in values && count(values[code], "point"),
        isNew && "passed to you",
        isBarred && "not playable",
        code === lifted && "lifted",
      ]
        .filter(Boolean)
        .join(", "),
      pressed: ask === "pass" ? slot >= 0 : null,
      classes: [
        "own",
        isNew && "new",
        isBarred && "barred",
        ask && !isBarred && "playable",
        code === lifted && "lifted",
        hinted.includes(code) && "hinted",
      ],
      ...fromPack(layout, at / frame.hand.length),
    };
  });
}

/** @type {Placer} */
function trick(frame, layout) {
  const winner = frame.outcome?.winner;
  return frame.trick.map(([seat, code], at) => ({
    key: code,
    code,
    value: frame.rules.marked_values[code],
    at: layout.inTrick([seat, code]),
    z: Z.middle + at,
    from: layout.chair(seat),
    to: layout.chair(winner ?? seat),
    classes: ["played", seat === winner && "winning"],
  }));
}

/** @type {Placer} */
export const cardSprites = (frame, layout, choice) =>
  [backs, hand, trick].flatMap((placer) => placer(frame, layout, choice));
