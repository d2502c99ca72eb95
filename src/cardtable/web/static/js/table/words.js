// A frame in words: for the prompt, and for a screen reader.

/**
 * @import {Choice} from "./choice.js"
 * @import {Frame} from "./frame.js"
 * @import {Step} from "./playback.js"
 */

import { cardName, suitName } from "../cards.js";
import { count, listed } from "../dom.js";
import { does, nameOf } from "../names.js";

/** @type {Record<string, string>} */
const AGAIN = { click: "Click it", key: "Press Enter" };

/** @param {Code[]} codes */
const named = (codes) => listed(codes.map(cardName));

/** @type {(frame: Frame, trick: Trick) => string} */
const takes = (frame, { winner, points }) =>
  `${does(frame, [winner], "take")} ${points ? count(points, "point") : "the trick"}`;

/** @type {(frame: Frame, picked: number) => string} */
function passPrompt(frame, picked) {
  const left = frame.rules.pass_size - picked;
  if (!left) return picked > 1 ? "Pass these, or take one back" : "Pass it, or take it back";
  return `Pick ${count(left, picked ? "more card" : "card")} for ${nameOf(frame, frame.receiver)}`;
}

/** Who keeps the others at the score sheet, once someone has left it. @param {Frame} frame */
export function awaiting(frame) {
  const { ready, awaited, winners } = frame;
  const names = awaited.map((seat) => (seat === frame.seat ? "you" : nameOf(frame, seat)));
  const purpose = winners.length ? " to start a rematch" : "";
  return ready.length && names.length ? `Waiting for ${listed(names)}${purpose}` : "";
}

/** @type {(frame: Frame, choice: Choice) => string} */
export function prompt(frame, { picks, lifted, liftedBy }) {
  const { phase, ask, seats, received } = frame;
  const waitingFor = seats.flatMap(({ isToMove }, seat) =>
    isToMove && seat !== frame.seat ? nameOf(frame, seat) : [],
  );
  if (phase === "dealing") return frame.pass_offset ? "Dealing…" : "No pass on this deal";
  if (phase === "receiving" && received.length)
    return `${nameOf(frame, frame.giver)} passes you ${received.length > 1 ? "these" : "this"}`;
  if (phase === "over")
    return awaiting(frame) || (frame.winners.length ? "The match is over" : "The deal is over");
  if (ask === "pass") return passPrompt(frame, picks.length);
  if (ask && lifted) return `${AGAIN[liftedBy] ?? "Tap it"} again to play it`;
  if (ask && !frame.played && frame.legal.length === 1) return `Lead the ${named(frame.legal)}`;
  if (ask)
    return frame.trick.length ? `Your turn: ${suitName(frame.trick[0][1])} led` : "Your lead";
  if (frame.outcome) return takes(frame, frame.outcome);
  if (phase === "passing") return `Waiting for ${listed(waitingFor)} to pass`;
  return waitingFor.length ? `${waitingFor[0]} to play` : "";
}

/** What the playback's last step did. @type {(frame: Frame, step: Step) => string} */
export function narration(frame, step) {
  if (step === "deal") return `Deal ${frame.deal}.${frame.pass_offset ? "" : " There is no pass."}`;
  if (step === "receive" && frame.received.length)
    return `${nameOf(frame, frame.giver)} passes you the ${named(frame.received)}.`;
  if (step === "jump" && frame.trick.length)
    return `On the table: ${named(frame.trick.map(([, code]) => code))}.`;
  if (step !== "play") return "";
  const [seat, code] = frame.trick[frame.trick.length - 1];
  const sentences = [
    `${does(frame, [seat], "play")} the ${cardName(code)}.`,
    frame.played - 1 === frame.broken_at && "Hearts are broken.",
    frame.outcome && `${takes(frame, frame.outcome)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
