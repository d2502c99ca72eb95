// A match on the screen: takes scenes from the server, and the player's choices back to it.

import { primaryButton } from "../controls.js";
import { fill, h, sentence } from "../dom.js";
import { announce } from "../notices.js";
import { nameOf } from "../names.js";
import { paced, preferences } from "../preferences.js";
import { Playback } from "./playback.js";
import { PASS_SIZE } from "./frame.js";
import { Gestures } from "./gestures.js";
import { hintNote, openLastTrick, ScoreSheet } from "./sheets.js";
import { Stage } from "./stage.js";
import { Toolbars } from "./toolbars.js";
import { narration, prompt } from "./words.js";

const AUTOPLAY_MS = 550;

const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

export class Screen {
  #playback = new Playback((frame, step) => this.#show(frame, step));
  #frame;
  #stage;
  #toolbars;
  #gestures;
  #sheet;
  /** @type {{picks: Code[], lifted: Code | null, hinted: Code[]}} */
  #choice = { picks: [], lifted: null, hinted: [] };
  #remark = null;
  #autoplayTimer;
  #hasUndone = false;
  #usesKeys = false;

  #hint = h("div", { role: "status" });
  #middle = primaryButton("", () =>
    this.#frame.ask ? this.#send("pass", { cards: this.#choice.picks }) : this.#openSheet(),
  );

  constructor(socket) {
    this.socket = socket;
  }

  /** @param {Scene} scene */
  receive(scene) {
    if (!this.#stage) this.#build(scene);
    this.#playback.receive(scene);
  }

  /** @param {Hint} hint */
  showHint(hint) {
    const { cards } = hint.options[0];
    const isFor = cards.length === PASS_SIZE ? "pass" : "play";
    if (hint.turn !== this.#frame.turn || isFor !== this.#frame.ask) return;
    this.#choice.hinted = cards;
    fill(
      this.#hint,
      hintNote(hint, () => fill(this.#hint)),
    );
    this.#say(null);
  }

  /** @param {Refusal} refusal */
  showRefusal({ reason, stale }) {
    if (!stale) this.#say(sentence(reason), "warning");
  }

  #build(scene) {
    this.#stage = new Stage(scene, this.#middle, this.#hint);
    this.#gestures = new Gestures(this.#stage.layer, (code, how) => this.#choose(code, how));
    this.#toolbars = new Toolbars(this.#stage, {
      hint: () => this.#askForHint(),
      undo: () => this.#undo(),
      last: () => openLastTrick(this.#frame),
      scores: () => this.#openSheet(),
    });
    new ResizeObserver(() => this.#draw()).observe(this.#stage.element);
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("pointerdown", () => (this.#usesKeys = false));
    addEventListener("preferences", () => this.#considerAutoplay());
  }

  #show(frame, step) {
    const earlier = this.#frame;
    this.#frame = frame;
    const isNewQuestion = ["deal", "played", "ask"].some((key) => frame[key] !== earlier?.[key]);
    if (isNewQuestion) {
      this.#choice = { picks: [], lifted: null, hinted: [] };
      fill(this.#hint);
    }
    if (isNewQuestion || step) this.#remark = null;
    if (step && narration(frame, step)) announce(narration(frame, step));
    if (isNewQuestion && frame.ask) announce(`${prompt(frame)}.`);
    this.#followSheet(earlier);
    this.#draw();
    if (isNewQuestion && frame.ask && this.#usesKeys && !isDialogOpen())
      this.#gestures.settle(true);
    this.#considerAutoplay();
  }

  #draw() {
    const frame = this.#frame;
    const { ask, phase } = frame;
    const remark = this.#remark ?? {
      text: prompt(frame, this.#choice.lifted),
      tone: ask ? "asking" : "",
    };
    this.#stage.draw(frame, this.#choice, remark);
    this.#toolbars.draw(frame);
    this.#gestures.settle(false);
    fill(this.#middle, ask ? `Pass to ${nameOf(frame, frame.receiver)}` : "Score sheet");
    this.#middle.hidden = ask !== "pass" && phase !== "over";
    this.#middle.disabled = ask === "pass" && this.#choice.picks.length < PASS_SIZE;
  }

  /** Put `text` in place of the prompt until the next step; or, with none, bring the prompt back. */
  #say(text, tone = "") {
    this.#remark = text && { text, tone };
    if (text) announce(text);
    this.#draw();
  }

  #send(type, fields) {
    this.socket.send({ type, turn: this.#frame.turn, ...fields });
  }

  #choose(code, how) {
    const { ask, legal } = this.#frame;
    if (ask === "pass") return this.#pick(code, how);
    if (how === "second click") return;
    if (!ask) return this.#say("It is not your turn.", "warning");
    const isFirstTap = how === "tap" && legal.includes(code) && this.#choice.lifted !== code;
    this.#choice.lifted = isFirstTap ? code : null;
    if (isFirstTap || !legal.includes(code)) this.#say(null);
    this.#hasUndone = false;
    if (!isFirstTap) this.#send("play", { card: code }); // The server says why a card is barred.
  }

  #pick(code, how) {
    const { picks } = this.#choice;
    if (picks.includes(code)) picks.splice(picks.indexOf(code), 1);
    else if (picks.length < PASS_SIZE) picks.push(code);
    else return this.#say("You have three. Take one back first.", "warning");
    this.#say(null);
    if (how === "key" && picks.length === PASS_SIZE) this.#middle.focus();
  }

  #askForHint() {
    this.#send("hint");
    this.#say("The coach is thinking…");
  }

  #undo() {
    this.#hasUndone = true; // Or an ending that plays itself would undo the undo.
    this.#send("undo");
  }

  #considerAutoplay() {
    clearTimeout(this.#autoplayTimer);
    const { ask, legal, points_left } = this.#frame;
    const isForced = preferences.playForced && legal.length === 1;
    const isIdle = preferences.playEnding && !points_left && !this.#hasUndone;
    if (ask === "play" && (isForced || isIdle)) {
      this.#autoplayTimer = setTimeout(
        () => this.#send("play", { card: legal[0] }),
        paced(AUTOPLAY_MS),
      );
      if (isIdle && !this.#remark) this.#say("No points are left. Playing out…");
    }
  }

  #openSheet() {
    this.#sheet?.dialog.close();
    this.#sheet = new ScoreSheet(this.#frame, () => this.#send("ready"));
  }

  #followSheet(earlier) {
    const [isOver, wasOver] = [this.#frame, earlier].map((frame) => frame?.phase === "over");
    if (isOver && !wasOver) this.#openSheet();
    else if (wasOver && !isOver) this.#sheet.dialog.close();
    else this.#sheet?.update(this.#frame);
  }

  #press(event) {
    this.#usesKeys = true;
    if (event.repeat && event.key === "Enter") event.preventDefault(); // A held key plays one card.
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    if (this.#gestures.move(event.key)) event.preventDefault();
    else if (event.key === "Escape") fill(this.#hint);
    else if (!event.repeat) this.#toolbars.press(event.key);
  }
}
