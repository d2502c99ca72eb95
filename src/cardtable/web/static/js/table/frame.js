// The table as it stood at one moment of a scene. The server runs ahead, and frames catch up.

import { arranged } from "../cards.js";

export const PASS_SIZE = 3;

/** The moment at which a scene stands: its phase, cards played and tricks gathered. */
export function latestMoment(scene) {
  const phase = scene.passing ? "passing" : scene.deal_over ? "over" : "playing";
  return { phase, played: scene.plays.length, gathered: scene.tricks.length };
}

export const isSameMoment = (a, b) =>
  a.phase === b.phase && a.played === b.played && a.gathered === b.gathered;

/** Phases go dealing, passing, receiving, playing, over. */
export function frameOf(scene, moment) {
  const { phase, played, gathered } = moment;
  const players = scene.seats.length;
  const cardsOf = (seat, plays) =>
    plays.filter(([player]) => player === seat).map(([, code]) => code);
  const isLive = isSameMoment(moment, latestMoment(scene));
  const trick = scene.plays.slice(gathered * players, played);
  const isComplete = trick.length === players;
  const hand = [...scene.hand, ...cardsOf(scene.seat, scene.plays.slice(played))];
  const share =
    scene.hand.length +
    cardsOf(scene.seat, scene.plays).length +
    (scene.passing ? scene.passed.length : 0);
  const toMove = isLive
    ? scene.waiting_on
    : phase === "playing" && !isComplete
      ? [scene.plays[played]?.[0]]
      : [];
  const unsettled = scene.deal_over && phase !== "over" ? scene.sheet.at(-1).scores : [];

  const seats = scene.seats.map((seat, at) => {
    const taken = scene.tricks.slice(0, gathered).filter(({ winner }) => winner === at);
    const hasPassed = scene.passing && phase === "passing" && !scene.waiting_on.includes(at);
    return {
      ...seat,
      held: share - cardsOf(at, scene.plays.slice(0, played)).length - (hasPassed ? PASS_SIZE : 0),
      points: taken.reduce((sum, { points }) => sum + points, 0),
      scoring: taken.flatMap(({ scoring }) => scoring),
      total: scene.totals[at] - (unsettled[at] ?? 0),
      isToMove: toMove.includes(at),
    };
  });

  return {
    ...scene,
    ...moment,
    players,
    share,
    seats,
    isLive,
    trick,
    hand: arranged(hand),
    ask: isLive ? scene.ask : null,
    outcome: isComplete ? scene.tricks[gathered] : null,
    isBroken: scene.broken_at !== null && played > scene.broken_at,
    receiver: (scene.seat + scene.pass_offset) % players,
    giver: (scene.seat - scene.pass_offset + players) % players,
  };
}
