// How a table holds a person's attention: by sound, through its tab, and with the screen awake.

/**
 * @import {Frame} from "./frame.js"
 * @import {Step} from "./playback.js"
 */

import { byId } from "../dom.js";
import { enableSound, sound } from "../sound.js";
import { keepAwake } from "./wake-lock.js";

const MARK = "Your turn · ";

/** Whether the table waits for us: for a move, or while others have left the score sheet. */
const isAwaited = (/** @type {Frame} */ { ask, phase, ready, awaited, seat }) =>
  ask !== null || (phase === "over" && ready.length > 0 && awaited.some((each) => each === seat));

/** A queen that costs nothing is just a card. @param {Frame} frame */
function soundOfPlay({ trick, played, broken_at, rules }) {
  const isHarmless = rules.marked_values.QS <= 0;
  if (trick.at(-1)?.[1] === "QS" && !isHarmless) return "queen";
  return played - 1 === broken_at ? "broken" : "card";
}

export class Attention {
  #isAwaited = false;
  #isSolo = false;

  constructor() {
    enableSound();
    document.addEventListener("visibilitychange", () => this.#markTab());
  }

  /**
   * @param {Frame} frame
   * @param {Step | undefined} step
   * @param {boolean} playsItself whether the page will make our move
   */
  follow(frame, step, playsItself) {
    const wasAwaited = this.#isAwaited;
    this.#isAwaited = isAwaited(frame) && !playsItself;
    this.#isSolo = frame.solo;
    if (step === "end" && frame.sheet.at(-1)?.feat) sound("moon");
    if (step === "play" && !document.hidden) sound(soundOfPlay(frame));
    if (step === "gather" && !document.hidden) sound("trick");
    if (this.#isAwaited && !wasAwaited) sound("turn");
    if (step) keepAwake(frame.phase !== "over");
    this.#markTab();
  }

  /** The table has gone. */
  release() {
    this.#isAwaited = false;
    this.#markTab();
    keepAwake(false);
  }

  /** Friends are kept waiting, so with them a tab that is in sight is marked too. */
  #markTab() {
    const isMarked = this.#isAwaited && (document.hidden || !this.#isSolo);
    const icon = `/static/art/${isMarked ? "icon-turn" : "icon"}.svg`;
    document.title = (isMarked ? MARK : "") + document.title.replace(MARK, "");
    if (byId("icon").getAttribute("href") !== icon) byId("icon").setAttribute("href", icon);
  }
}
