// Which cards are on the stage in a frame, and where.

import { cardName } from "../cards.js";

const Z = { backs: 1, hand: 30, middle: 60 };
const DEALING_MOVES = 1.4; // How long the last card dealt waits, in moves.

function backs(frame, layout, pack) {
  return frame.seats.flatMap(({ held }, seat) =>
    Array.from({ length: seat === frame.seat ? 0 : held }, (_, at) => ({
      key: `${frame.deal}:${seat}:${at}`,
      at: layout.back(seat, at, held),
      to: layout.chair(seat),
      z: Z.backs + at,
      classes: ["small"],
      ...pack(at, held),
    })),
  );
}

function hand(frame, layout, pack, { picks, lifted, hinted }) {
  const { phase, ask, legal, received } = frame;
  const aside = phase === "receiving" ? received : picks;
  return frame.hand.map((code, at) => {
    const slot = aside.indexOf(code);
    const isNew = received.includes(code) && frame.gathered === 0;
    const isBarred = ask === "play" && !legal.includes(code);
    const isRaised = lifted ? code === lifted : hinted.includes(code);
    const pose = slot < 0 ? layout.inHand(at, frame.hand.length, isRaised) : layout.slot(slot);
    return {
      key: code,
      code,
      at: pose,
      z: (slot < 0 ? Z.hand : Z.middle) + at,
      from: phase === "receiving" ? layout.chair(frame.giver) : null,
      to: slot < 0 ? null : layout.chair(frame.receiver),
      label: [
        cardName(code),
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
      ...pack(at, frame.hand.length),
    };
  });
}

function trick(frame, layout) {
  const winner = frame.outcome?.winner;
  return frame.trick.map(([seat, code], at) => ({
    key: code,
    code,
    at: layout.inTrick(seat, code),
    z: Z.middle + at,
    from: layout.chair(seat),
    to: layout.chair(winner ?? seat),
    classes: ["played", seat === winner && "winning"],
  }));
}

/** `choice` has the `picks` for a pass, the card `lifted` by a tap, and those `hinted` at. */
export function cardSprites(frame, layout, choice) {
  const fromPack = (at, held) => ({
    from: { ...layout.centre, scale: 0.5 },
    delay: (DEALING_MOVES * at) / held,
  });
  const pack = frame.phase === "dealing" ? fromPack : () => ({});
  return [
    ...backs(frame, layout, pack),
    ...hand(frame, layout, pack, choice),
    ...trick(frame, layout),
  ];
}
