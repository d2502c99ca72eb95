// The score sheet's dialog. At the end of a deal it waits until everyone has read it.

/** @import {Frame} from "./frame.js" */

import { goToTable } from "../api.js";
import { button, primaryButton } from "../controls.js";
import { dailyResults } from "../daily.js";
import { fill, h } from "../dom.js";
import { does, portraitOf } from "../names.js";
import { dialog } from "../notices.js";
import { ratingNote } from "../rating.js";
import { review } from "../review.js";
import { scoreGrid } from "../score-grid.js";
import { boardAddress } from "../summaries.js";
import { clockFace } from "./clock.js";
import { openReactions } from "./reactions.js";
import { awaiting } from "./words.js";

const CONFETTI = 28;
const AFTER_THE_LESSON =
  "That is Hearts. A moon is rare, so mostly play low. When someone reaches 100 points, " +
  "the lowest total wins.";

/** The line of the deal that has just ended. @param {Frame} frame */
const freshResult = (frame) => (frame.phase === "over" ? frame.sheet.at(-1) : undefined);

/** @type {(frame: Frame, result: DealResult) => string} */
const shot = (frame, { shooters, feat }) => `${does(frame, shooters, "shoot")} the ${feat}!`;

/** @param {Frame} frame */
function title(frame) {
  const { winners, rules } = frame;
  const result = freshResult(frame);
  if (!result) return "Scores";
  if (frame.lesson) return shot(frame, result);
  if (frame.daily) return "The daily deal";
  if (frame.practice && !winners.length && !result.feat) return "The practice is over";
  if (winners.length > rules.teams[0].length) return `${does(frame, winners, "share")} the win`;
  if (winners.length) return `${does(frame, winners, "win")} the match`;
  return result.feat ? shot(frame, result) : `After deal ${frame.deal}`;
}

/** @param {number} at */
function confetto(at) {
  const element = h("i");
  element.style.setProperty("--across", String((100 * at) / CONFETTI));
  element.style.setProperty("--height", String(90 * Math.random()));
  return element;
}

/** The picture over a sheet that has something to celebrate. @param {Frame} frame */
function celebration(frame) {
  const { winners } = frame;
  const result = freshResult(frame);
  if (!result || !((winners.length && !frame.daily) || result.feat)) return null;
  const hasWon = winners.some((seat) => seat === frame.seat);
  return h(
    "div.celebration",
    { "data-feat": result.feat },
    hasWon && Array.from({ length: CONFETTI }, (_, at) => confetto(at)),
    result.feat && h("div.moon"),
    (winners.length ? winners : result.shooters).map(portraitOf),
    result.feat && winners.length > 0 && !frame.lesson && h("p", {}, shot(frame, result)),
  );
}

/** @param {Frame} frame */
function footnote(frame) {
  const { winners, tied, rules, earlier_matches } = frame;
  if (frame.lesson && winners.length) return AFTER_THE_LESSON;
  if (frame.practice) return "Practice counts for nothing.";
  const notes = [
    earlier_matches > 0 && `Match ${earlier_matches + 1} at this table.`,
    tied.length > 0 && `${does(frame, tied, "tie")} for the lowest total, so the match goes on.`,
    awaiting(frame) ||
      (!winners.length && !tied.length && `Playing ${rules.length}. The lowest total wins.`),
  ];
  return notes.filter(Boolean).join(" ");
}

/** The way on from a finished deal. @type {(frame: Frame, send: (action: Action) => unknown) => HTMLButtonElement} */
function nextButton({ phase, seat, winners, lesson, daily, practice }, send) {
  const next = lesson
    ? primaryButton("Play easy bots", () => goToTable("/api/tables", { level: "easy" }))
    : winners.length
      ? primaryButton("Rematch", () => send({ type: "rematch" }))
      : primaryButton("Next deal", () => send({ type: "ready" }));
  next.hidden = phase !== "over" || seat === null || (!lesson && (practice || daily !== null));
  return next;
}

/** After a match, the level for an even game. Alone, one press deals a match against it. @param {Frame} frame */
const suggestion = ({ solo, seats, rules }) =>
  ratingNote(
    (level) =>
      solo &&
      seats.some(({ bot }) => bot && bot !== level) &&
      button(`Play ${level} bots`, () => goToTable("/api/tables", { ...rules.form, level })),
  );

/** From practice to the step that it began at. @param {Origin} origin */
const wayBack = (origin) =>
  h("a.button.primary", { href: boardAddress(origin) }, "Back to the replay");

/** @param {Frame} frame */
const namesAt = ({ seats }) => JSON.stringify(seats.map(({ name }) => name));

export class ScoreSheet {
  #note = h("span", { role: "status" });
  #next;
  #names;

  /**
   * @param {Frame} frame
   * @param {(action: Action) => unknown} send
   */
  constructor(frame, send) {
    const look = () => {
      const opened = dialog("Review", review(frame));
      opened.classList.add("broad");
      this.dialog.addEventListener("close", () => opened.close());
    };
    const isPlayer = frame.seat !== null;
    const isEnd = frame.winners.length > 0 || (frame.practice && frame.phase === "over");
    const wins = frame.earlier_matches ? [...frame.wins, ...frame.winners] : undefined;
    const back = frame.origin && wayBack(frame.origin);
    this.#next = nextButton(frame, send);
    this.#names = namesAt(frame);
    const scores = isEnd && frame.daily ? dailyResults(frame.daily) : scoreGrid(frame, wins);
    this.dialog = dialog(
      title(frame),
      celebration(frame),
      scores,
      h("p.quiet", {}, this.#note, clockFace()),
      isEnd && isPlayer && !frame.practice && !frame.daily && suggestion(frame),
      h(
        "div.actions",
        {},
        isPlayer && frame.sheet.length > 0 && !frame.lesson && button("Review", look),
        frame.phrases.length > 0 && button("React", () => openReactions(frame, send)),
        isEnd && h("a.button", { href: "/" }, "Home"),
        back,
        this.#next,
      ),
    );
    this.dialog.classList.add("scores");
    scores.scrollTop = scores.scrollHeight;
    ((isEnd && back) || this.#next).focus();
    this.update(frame);
  }

  /** Whether it is open, and shows a name that has gone or changed. @param {Frame} frame */
  isOutdated(frame) {
    return this.dialog.open && this.#names !== namesAt(frame);
  }

  /** @param {Frame} frame */
  update(frame) {
    const note = footnote(frame);
    if (note !== this.#note.textContent) fill(this.#note, note);
    this.#next.disabled = frame.ready.some((seat) => seat === frame.seat);
  }
}
