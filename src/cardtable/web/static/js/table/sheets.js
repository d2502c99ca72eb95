// The dialogs of a match: the score sheet, the last trick and the rules.

import { chip } from "../cards.js";
import { button, iconButton, primaryButton } from "../controls.js";
import { count, fill, h, listed } from "../dom.js";
import { dialog } from "../notices.js";
import { rulesText } from "../pages/rules.js";
import { does, matchLength, nameOf, portraitOf } from "../names.js";
import { review, trickRow } from "../review.js";
import { scoreGrid } from "../score-grid.js";

const HINT_OPTIONS = 4;
const CONFETTI = 28;

function title(frame) {
  const { winners, phase, sheet } = frame;
  if (phase !== "over") return "Scores";
  if (winners.length > 1)
    return `${listed(winners.map((seat) => nameOf(frame, seat)))} share the win`;
  if (winners.length) return `${does(frame, winners[0], "win")} the match`;
  const { shooter } = sheet.at(-1);
  return shooter === null
    ? `After deal ${frame.deal}`
    : `${does(frame, shooter, "shoot")} the moon!`;
}

function confetto(_, at) {
  const element = h("i");
  element.style.setProperty("--across", (100 * at) / CONFETTI);
  element.style.setProperty("--height", 90 * Math.random());
  return element;
}

/** The picture over a sheet that has something to celebrate. */
function celebration(frame) {
  if (frame.phase !== "over") return null;
  const { shooter } = frame.sheet.at(-1);
  const honoured = frame.winners.length ? frame.winners : shooter === null ? [] : [shooter];
  const confetti = frame.winners.includes(frame.seat) && Array.from({ length: CONFETTI }, confetto);
  const moon = shooter !== null && h("div.moon");
  const aside =
    moon && frame.winners.length > 0 && h("p", {}, `${nameOf(frame, shooter)} shot the moon!`);
  return (
    honoured.length > 0 &&
    h(
      moon ? "div.celebration.night" : "div.celebration",
      {},
      confetti,
      moon,
      honoured.map(portraitOf),
      aside,
    )
  );
}

/** The score sheet. At the end of a deal it waits, until `ready` has been called by everyone. */
export class ScoreSheet {
  #note = h("p.quiet", { role: "status" });
  #next;

  constructor(frame, ready) {
    const isOver = frame.phase === "over";
    const shown =
      frame.deal_over && !isOver
        ? {
            ...frame,
            sheet: frame.sheet.slice(0, -1),
            totals: frame.seats.map(({ total }) => total),
          }
        : frame;
    const look =
      shown.sheet.length > 0 &&
      button("Review", () => dialog("Review", review(shown)).classList.add("broad"));
    if (isOver)
      this.#next = frame.winners.length
        ? h("a.button.primary", { href: "/" }, "New match")
        : primaryButton("Next deal", ready);
    const scores = scoreGrid(shown);
    this.dialog = dialog(
      title(frame),
      celebration(frame),
      scores,
      this.#note,
      h("div.actions", {}, look, this.#next),
    );
    this.dialog.classList.add("scores");
    scores.scrollTop = scores.scrollHeight;
    this.#next?.focus();
    this.update(frame);
  }

  update(frame) {
    const isReady = frame.ready.includes(frame.seat);
    const awaited = frame.seats.flatMap(({ bot, stand_in }, seat) =>
      bot || stand_in || frame.ready.includes(seat) ? [] : nameOf(frame, seat),
    );
    const about = frame.winners.length
      ? ""
      : `Playing ${matchLength(frame.rules)}. The lowest total wins.`;
    const note = isReady ? `Waiting for ${listed(awaited)}…` : about;
    if (note !== this.#note.textContent) fill(this.#note, note);
    if (this.#next) this.#next.disabled = isReady;
  }
}

/** The last trick gathered, and the pass of this deal. */
export function openLastTrick(frame) {
  const { gathered, players, passed, received } = frame;
  const last = frame.tricks[gathered - 1];
  dialog(
    last ? "The last trick" : "The pass",
    last &&
      trickRow(frame, frame.plays.slice((gathered - 1) * players, gathered * players), last.winner),
    last &&
      h("p", {}, `${nameOf(frame, last.winner)} took it, with ${count(last.points, "point")}.`),
    passed.length > 0 &&
      h("p", {}, `You passed ${nameOf(frame, frame.receiver)} `, passed.map(chip)),
    received.length > 0 &&
      h("p", {}, `${nameOf(frame, frame.giver)} passed you `, received.map(chip)),
  ).classList.add("centred");
}

export const openRules = async () =>
  dialog("How to play", await rulesText()).classList.add("broad");

/** The coach's advice, which lies on the table beside the cards. */
export function hintNote({ options, reason }, close) {
  const option = ({ cards, points }) =>
    h("li", {}, h("span", {}, cards.map(chip)), points.toFixed(1));
  return h(
    "div.hint.paper",
    {},
    h(
      "p",
      {},
      h("b", {}, options[0].cards.length > 1 ? "Pass " : "Play ", options[0].cards.map(chip)),
      " ",
      reason,
    ),
    options.length > 1 && [
      h("p.quiet", {}, "Points to expect from this deal"),
      h("ol", {}, options.slice(0, HINT_OPTIONS).map(option)),
    ],
    iconButton("close", "Close the hint", close),
  );
}
