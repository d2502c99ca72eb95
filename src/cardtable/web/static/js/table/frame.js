// The table as it stood at one moment of a scene. The server runs ahead, and frames catch up.

import { arranged } from "../cards.js";
import { teamOf } from "../names.js";

/**
 * @typedef {object} Moment
 * @property {"dealing" | "passing" | "receiving" | "playing" | "over"} phase
 * @property {number} played cards
 * @property {number} gathered tricks
 *
 * @typedef {ReturnType<typeof frameOf>} Frame
 */

const PACK = 52;

/** The moment at which a scene stands. @type {(scene: Scene) => Moment} */
export function latestMoment(scene) {
  const phase = scene.passing ? "passing" : scene.deal_over ? "over" : "playing";
  return { phase, played: scene.plays.length, gathered: scene.tricks.length };
}

/** @type {(a: Moment, b: Moment) => boolean} */
export const isSameMoment = (a, b) =>
  a.phase === b.phase && a.played === b.played && a.gathered === b.gathered;

/** @type {(seat: number | null, plays: Play[]) => Code[]} */
const cardsOf = (seat, plays) =>
  plays.filter(([player]) => player === seat).map(([, code]) => code);

/**
 * @param {Scene} scene
 * @param {Moment} moment
 */
export function frameOf(scene, moment) {
  const { phase, played, gathered } = moment;
  const players = scene.seats.length;
  const share = Math.floor(PACK / players);
  const nearSeat = scene.seat ?? 0; // A spectator looks over the first player's shoulder.
  const isLive = isSameMoment(moment, latestMoment(scene));
  const trick = scene.plays.slice(gathered * players, played);
  const isComplete = trick.length === players;
  const toMove = isLive
    ? [...scene.waiting_on, ...(scene.ready.length ? scene.awaited : [])]
    : phase === "playing" && !isComplete
      ? [scene.plays[played]?.[0]]
      : [];
  const isResultAhead = scene.deal_over && phase !== "over";
  const sheet = isResultAhead ? scene.sheet.slice(0, -1) : scene.sheet;

  const seats = scene.seats.map((seat, at) => {
    const team = teamOf(scene, at);
    const taken = scene.tricks.slice(0, gathered).filter(({ winner }) => team.includes(winner));
    const unplayed = share - cardsOf(at, scene.plays.slice(0, played)).length;
    const hasPassed = scene.passing && phase === "passing" && !scene.waiting_on.includes(at);
    return {
      ...seat,
      held: unplayed - (hasPassed ? scene.rules.pass_size : 0),
      points: taken.reduce((sum, { points }) => sum + points, 0),
      scoring: taken.flatMap(({ winner, scoring }) => (winner === at ? scoring : [])),
      isToMove: toMove.includes(at),
    };
  });

  return {
    ...scene,
    ...moment,
    players,
    share,
    nearSeat,
    seats,
    trick,
    sheet,
    totals: isResultAhead ? scene.earlier_totals : scene.totals,
    winners: isResultAhead ? [] : scene.winners,
    tied: isResultAhead ? [] : scene.tied,
    hand: arranged([...scene.hand, ...cardsOf(scene.seat, scene.plays.slice(played))]),
    ask: isLive ? scene.ask : null,
    hasCoach: scene.solo && !scene.daily && !scene.lesson,
    outcome: isComplete ? scene.tricks[gathered] : null,
    isBroken: scene.broken_at !== null && played > scene.broken_at,
    receiver: (nearSeat + scene.pass_offset) % players,
    giver: (nearSeat - scene.pass_offset + players) % players,
  };
}
