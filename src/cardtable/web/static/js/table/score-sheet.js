// The score sheet's dialog. At the end of a deal it waits until everyone has read it.

/** @import {Frame} from "./frame.js" */

import { button, primaryButton } from "../controls.js";
import { fill, h, listed } from "../dom.js";
import { does, nameOf, portraitOf } from "../names.js";
import { dialog } from "../notices.js";
import { review } from "../review.js";
import { scoreGrid } from "../score-grid.js";

const CONFETTI = 28;

/** The line of the deal that has just ended. @param {Frame} frame */
const freshResult = (frame) => (frame.phase === "over" ? frame.sheet.at(-1) : undefined);

/** @type {(frame: Frame, result: DealResult) => string} */
const shot = (frame, { shooters, feat }) => `${does(frame, shooters, "shoot")} the ${feat}!`;

/** @param {Frame} frame */
function title(frame) {
  const { winners, rules } = frame;
  const result = freshResult(frame);
  if (!result) return "Scores";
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
  if (!result || !(winners.length || result.feat)) return null;
  const hasWon = winners.some((seat) => seat === frame.seat);
  return h(
    "div.celebration",
    { "data-feat": result.feat },
    hasWon && Array.from({ length: CONFETTI }, (_, at) => confetto(at)),
    result.feat && h("div.moon"),
    (winners.length ? winners : result.shooters).map(portraitOf),
    result.feat && winners.length > 0 && h("p", {}, shot(frame, result)),
  );
}

/** @param {Frame} frame */
function footnote(frame) {
  const { seats, ready, winners, rules } = frame;
  if (winners.length) return "";
  if (!ready.length) return `Playing ${rules.length}. The lowest total wins.`;
  const awaited = seats.flatMap(({ bot, stand_in }, seat) =>
    bot || stand_in || ready.includes(seat) ? [] : nameOf(frame, seat),
  );
  return `Waiting for ${listed(awaited)}…`;
}

export class ScoreSheet {
  #note = h("p.quiet", { role: "status" });
  #next;

  /**
   * @param {Frame} frame
   * @param {() => void} ready asks for the next deal
   */
  constructor(frame, ready) {
    const look = () => dialog("Review", review(frame)).classList.add("broad");
    const isPlayer = frame.seat !== null;
    this.#next = primaryButton("Next deal", ready);
    const onward = frame.winners.length
      ? h("a.button.primary", { href: "/" }, "New match")
      : isPlayer && this.#next;
    const scores = scoreGrid(frame);
    this.dialog = dialog(
      title(frame),
      celebration(frame),
      scores,
      this.#note,
      h(
        "div.actions",
        {},
        isPlayer && frame.sheet.length > 0 && button("Review", look),
        frame.phase === "over" && onward,
      ),
    );
    this.dialog.classList.add("scores");
    scores.scrollTop = scores.scrollHeight;
    if (onward) onward.focus();
    this.update(frame);
  }

  /** @param {Frame} frame */
  update(frame) {
    const note = footnote(frame);
    if (note !== this.#note.textContent) fill(this.#note, note);
    this.#next.disabled = frame.ready.some((seat) => seat === frame.seat);
  }
}
