// A game of War in words.

import { count } from "../dom.js";

export const NAMES = ["You", "Wren"];

/** @type {Record<string, string>} */
export const PICKUPS = {
  "winner-first": "Winner's cards first",
  "loser-first": "Loser's cards first",
  "seat-order": "Your cards first",
  shuffled: "Shuffled",
  reshuffle: "To a side pile",
};

/** @param {WarOptions} options */
export const optionsInForce = ({ down, aces, pickup, short }) =>
  `${count(down, "card")} face down in a war · aces ${aces} · ` +
  `pickup: ${PICKUPS[pickup].toLowerCase()}` +
  (short === "lose" ? "" : " · a last card fights");

/** @param {WarRound} round */
export function roundResult({ number, winner, laid, ran_out }) {
  if (winner === null) return `Round ${number}: you both run out of cards in the war.`;
  const takes = `${["you take", "Wren takes"][winner]} ${laid.flat().length} cards`;
  const short = [0, 1].find((player) => laid[player].length < laid[1 - player].length);
  if (short !== undefined)
    return `Round ${number}: ${["your", "Wren's"][short]} last card fights, and ${takes}.`;
  const loser = ["Wren runs", "you run"][winner];
  return `Round ${number}: ${ran_out ? `${loser} out of cards in the war, so ` : ""}${takes}.`;
}

/** @param {WarGame["result"]} result */
export function ending({ outcome, rounds, wars, cycle_length }) {
  if (outcome === "endless")
    return `This game never ends: it repeats every ${count(cycle_length ?? 0, "round")}.`;
  const verdict = {
    player1: "You win",
    player2: "Wren wins",
    draw: "A draw",
    unfinished: "Still no winner",
  }[outcome];
  return `${verdict} after ${count(rounds ?? 0, "round")} and ${count(wars ?? 0, "war")}.`;
}
