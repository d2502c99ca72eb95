// A match on the screen: takes scenes from the server, and the player's choices back to it.

/**
 * @import {Frame} from "./frame.js"
 * @import {Gesture} from "./gestures.js"
 * @import {Step} from "./playback.js"
 * @import {Remark} from "./stage.js"
 */

import { reviewInBackground } from "../coach/pages.js";
import { primaryButton } from "../controls.js";
import { count, fill, h, sentence, topDialog } from "../dom.js";
import { confirm } from "../forms.js";
import { isLong, nameOf, withNames } from "../names.js";
import { announce, toast } from "../notices.js";
import { paced, preferences } from "../preferences.js";
import { openRules } from "../rules-text.js";
import { Attention } from "./attention.js";
import { Choice } from "./choice.js";
import { setClock } from "./clock.js";
import { Gestures } from "./gestures.js";
import { HintNote } from "./hint.js";
import { openLastTrick } from "./last-trick.js";
import { Playback } from "./playback.js";
import { openReactions, showReaction } from "./reactions.js";
import { ScoreSheet } from "./score-sheet.js";
import { Stage } from "./stage.js";
import { Toolbars } from "./toolbars.js";
import { WindowUse } from "./window-use.js";
import { narration, prompt } from "./words.js";

const AUTOPLAY_MS = 550;
const DAILY_TERMS = "Everyone gets these cards today. One try, and no hints.";

export class Screen {
  #send;
  #use;
  #openPlayers;
  #playback;
  #frame;
  #choice;
  /** @type {ScoreSheet | null} */
  #sheet = null;
  /** Stands in place of the prompt until the next step. @type {Remark | null} */
  #remark = null;
  #autoplayTimer = 0;
  #hasUndone = false;
  #shownTurn = "";
  /** Whether the player has asked to have a settled ending played out. */
  #isSkipping = false;
  /** Whether our turn has come, and the focus has yet to go to the hand. */
  #isFocusDue = false;

  #attention = new Attention();
  #button = primaryButton("", ({ detail }) => detail < 2 && this.#pressButton());
  #stage = new Stage(this.#button);
  #gestures = new Gestures(
    this.#stage.layer,
    (code, how) => this.#choose(code, how),
    (touched) => this.#choice.lifted && !this.#hint.element.contains(touched) && this.#lift(null),
  );
  #hint = new HintNote((action) => this.#send(action));
  #toolbars = new Toolbars(this.#stage, this.#hint.element, {
    hint: () => this.#askForHint(),
    undo: () => this.#undo(),
    last: () => openLastTrick(this.#frame),
    react: () => openReactions(this.#frame, this.#send),
    scores: () => this.#openSheet(),
    players: () => this.#openPlayers(),
    rules: () => openRules(this.#frame.rules),
  });

  /**
   * @param {Scene} scene
   * @param {(action: Action) => boolean} send says whether it could
   * @param {() => void} openPlayers
   */
  constructor(scene, send, openPlayers) {
    this.#use = new WindowUse(scene, () => this.#considerAutoplay());
    this.#send = (/** @type {Action} */ action) => {
      this.#use.noteSent(action);
      return send(action);
    };
    this.#openPlayers = openPlayers;
    this.#playback = new Playback(scene, (frame, step) => this.#show(frame, step));
    this.#frame = this.#playback.frame;
    this.#choice = new Choice(this.#frame);
    this.#playback.start();
    setClock(scene.seconds_left);
    new ResizeObserver(() => this.#draw()).observe(this.#stage.element);
    addEventListener("keydown", (event) => this.#pressKey(event));
    addEventListener("preferences", () => this.#show(this.#playback.frame));
    addEventListener("close", () => this.#focusHand(), { capture: true });
  }

  /** @param {Scene} scene */
  receive(scene) {
    this.#use.noteReceived(scene);
    this.#playback.receive(scene);
    setClock(scene.seconds_left);
  }

  close() {
    this.#attention.release();
  }

  restorePrompt() {
    this.#say(null);
  }

  /** @param {Hint} hint */
  showHint(hint) {
    const { turn, ask, hand } = this.#frame;
    const { cards } = hint.options[0];
    if (hint.turn !== turn || !ask || !cards.every((code) => hand.includes(code))) return;
    this.#choice.hinted = cards;
    this.#hint.show(hint, this.#frame);
    this.#say(null);
  }

  /** A move that has been taken back meanwhile is not made. @param {Checked} checked */
  showCheck({ turn, cards, warning }) {
    if (turn !== this.#frame.turn || cards.join() !== this.#choice.checking?.join()) return;
    const move = () => turn === this.#frame.turn && this.#send(this.#moveOf(cards));
    this.#choice.checking = null;
    this.#say(null);
    if (!warning) move();
    else confirm("Are you sure?", withNames(this.#frame, warning), "Do it anyway", move);
  }

  /** @param {Reaction} reaction */
  showReaction(reaction) {
    showReaction(this.#frame, reaction);
  }

  /** @param {Refusal} refusal */
  showRefusal({ reason, stale }) {
    if (stale) return;
    if (topDialog()) toast(reason);
    else this.#say(sentence(reason), "warning");
  }

  /**
   * @param {Frame} frame
   * @param {Step} [step]
   */
  #show(frame, step) {
    const earlier = this.#frame;
    this.#frame = frame;
    if (frame.deal !== earlier.deal || (frame.ask && !frame.settled)) this.#isSkipping = false;
    const isNewQuestion =
      step === "jump" ||
      frame.deal !== earlier.deal ||
      frame.played !== earlier.played ||
      frame.ask !== earlier.ask;
    if (isNewQuestion) {
      this.#choice = new Choice(frame);
      this.#hint.close();
      this.#isFocusDue = frame.ask !== null;
    }
    if (isNewQuestion || step) this.#remark = null;
    if (step === "deal" && frame.daily) toast(DAILY_TERMS);
    if (step && narration(frame, step)) announce(narration(frame, step));
    if (isNewQuestion && frame.ask) announce(`${prompt(frame, this.#choice)}.`);
    this.#followSheet(step, earlier);
    this.#draw();
    this.#focusHand();
    this.#startClock();
    this.#considerAutoplay();
    this.#attention.follow(frame, step, this.#playsItself());
  }

  /** Under a dialog, that waits until it closes. */
  #focusHand() {
    if (!this.#isFocusDue || topDialog()) return;
    this.#isFocusDue = false;
    this.#gestures.settle(true);
  }

  /** The server lets our time run from when we can see that it is our turn. */
  #startClock() {
    const { clock, turn, seat, ask, phase } = this.#frame;
    const isDue =
      clock > 0 && seat !== null && (ask || phase === "over") && turn !== this.#shownTurn;
    if (isDue && this.#send({ type: "shown" })) this.#shownTurn = turn;
  }

  #draw() {
    const frame = this.#frame;
    const { ask, phase, rules } = frame;
    const text = prompt(frame, this.#choice);
    this.#toolbars.draw(frame);
    this.#stage.draw(frame, this.#choice, this.#remark ?? { text, tone: ask ? "asking" : "" });
    this.#gestures.settle(false);
    const receiver = nameOf(frame, frame.receiver);
    const to = h(isLong(receiver) ? "span.unseen" : "span", {}, ` to ${receiver}`);
    const canSkip = ask === "play" && frame.settled && frame.hand.length > 1 && !this.#isIdle();
    const label = canSkip ? "Play it out" : "Score sheet";
    fill(this.#button, ask === "pass" ? h("span", {}, "Pass", to) : label);
    this.#button.hidden = ask !== "pass" && phase !== "over" && !canSkip;
    this.#button.disabled = ask === "pass" && this.#choice.picks.length < rules.pass_size;
  }

  /**
   * @param {string | null} text none brings the prompt back
   * @param {Remark["tone"]} tone
   */
  #say(text, tone = "") {
    this.#remark = text ? { text, tone } : null;
    if (text) announce(text);
    this.#draw();
  }

  /**
   * @param {Code} code
   * @param {Gesture} how
   */
  #choose(code, how) {
    const { ask, legal, lesson } = this.#frame;
    const { lifted } = this.#choice;
    if (how === "second click" && code !== lifted) return;
    if (ask === "pass") return how === "second tap" ? undefined : this.#pick(code, how);
    if (!ask) return this.#say("It is not your turn.", "warning");
    const isAllowed = (lesson?.cards.length ? lesson.cards : legal).includes(code);
    const isQuestion = this.#goesAgainstHint(code) && how !== "drag";
    if (isAllowed && code !== lifted && (isQuestion || how.endsWith("tap")))
      return this.#lift(code, how);
    this.#choice.lift(null);
    if (!isAllowed) this.#say(null); // So that the server's reason is shown afresh.
    this.#hasUndone = false;
    this.#move([code]);
  }

  /** Such a card is first lifted, and the coach says why not. @param {Code} code */
  #goesAgainstHint(code) {
    return this.#hint.isOpen && !this.#choice.hinted.includes(code);
  }

  /** The tutor, if it is on, has a word first. @param {Code[]} cards */
  #move(cards) {
    const { hasCoach, legal } = this.#frame;
    if (!preferences.tutor || !hasCoach || legal.length === 1) this.#send(this.#moveOf(cards));
    else if (this.#send({ type: "check", cards })) {
      this.#choice.checking = cards;
      this.#say("The tutor is looking…");
    }
  }

  /** @type {(cards: Code[]) => Action} */
  #moveOf = (cards) =>
    this.#frame.ask === "pass" ? { type: "pass", cards } : { type: "play", card: cards[0] };

  /**
   * @param {Code | null} code
   * @param {Gesture} [how]
   */
  #lift(code, how) {
    this.#choice.lift(code, how);
    if (code && this.#goesAgainstHint(code)) this.#hint.ask(code);
    else this.#hint.revert(this.#frame);
    this.#say(null);
    if (code) announce(`${prompt(this.#frame, this.#choice)}.`);
  }

  /**
   * @param {Code} code
   * @param {Gesture} how
   */
  #pick(code, how) {
    const size = this.#frame.rules.pass_size;
    if (this.#frame.lesson?.cards.includes(code) === false)
      return this.#say("Pick the cards that glow.", "warning");
    const isFull = () => this.#choice.picks.length === size;
    if (this.#hint.isOpen) this.#hint.ask(code);
    if (isFull() && !this.#choice.picks.includes(code))
      return this.#say(`A pass is ${count(size, "card")}. Take one back first.`, "warning");
    this.#choice.toggle(code);
    this.#say(null);
    if (how === "key" && isFull()) this.#button.focus();
  }

  #pressButton() {
    if (this.#frame.ask === "pass") this.#move(this.#choice.picks);
    else if (this.#frame.ask) {
      this.#isSkipping = true;
      this.#considerAutoplay();
    } else this.#openSheet();
  }

  #askForHint() {
    if (this.#hint.ask()) this.#say("The coach is thinking…");
  }

  #undo() {
    this.#hasUndone = true; // Or an ending that plays itself would undo the undo.
    this.#send({ type: "undo" });
  }

  /** Whether the ending plays itself. */
  #isIdle() {
    const { points_left, settled } = this.#frame;
    return (
      (this.#isSkipping && settled) || (preferences.playEnding && !points_left && !this.#hasUndone)
    );
  }

  /** Whether our card does. A lesson has something to say about a forced one. */
  #playsItself() {
    const { ask, legal, lesson } = this.#frame;
    const isForced = preferences.playForced && legal.length === 1 && !lesson;
    return ask === "play" && this.#use.isInUse && (isForced || this.#isIdle());
  }

  #considerAutoplay() {
    clearTimeout(this.#autoplayTimer);
    const { legal, points_left } = this.#frame;
    if (this.#playsItself()) {
      const play = () => this.#send({ type: "play", card: legal[0] });
      this.#autoplayTimer = setTimeout(play, paced(AUTOPLAY_MS));
      const why = points_left ? "No choice matters now." : "No points are left.";
      if (this.#isIdle() && !this.#remark) this.#say(`${why} Playing out…`);
    }
  }

  #openSheet() {
    this.#sheet?.dialog.close();
    this.#sheet = new ScoreSheet(this.#frame, this.#send);
  }

  /**
   * The sheet opens at a deal's end, and never outlasts the deal that it shows.
   * @param {Step | undefined} step
   * @param {Frame} earlier
   */
  #followSheet(step, earlier) {
    const { phase, deal, seat, practice } = this.#frame;
    if (step && phase === "over" && seat !== null && !practice) reviewInBackground();
    if (step && phase === "over") this.#openSheet();
    else if (step && (earlier.phase === "over" || deal !== earlier.deal))
      this.#sheet?.dialog.close();
    else if (this.#sheet?.isOutdated(this.#frame)) this.#openSheet();
    else this.#sheet?.update(this.#frame);
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // A held key plays one card.
    if (event.ctrlKey || event.metaKey || event.altKey || topDialog()) return;
    if (this.#gestures.move(event.key)) event.preventDefault();
    else if (event.key === "Escape") this.#hint.close();
    else if (!event.repeat) this.#toolbars.press(event.key);
  }
}
