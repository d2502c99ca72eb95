// A match on the screen: takes scenes from the server, and the player's choices back to it.

import { suitSign } from "../cards.js";
import { icon, iconButton, primaryButton } from "../controls.js";
import { fill, h, sentence } from "../dom.js";
import { announce } from "../messages.js";
import { matchLength, nameOf } from "../people.js";
import { paced, preferences } from "../preferences.js";
import { setPage, settingsButton } from "../shell.js";
import { Director } from "./director.js";
import { PASS_SIZE } from "./frame.js";
import { Gestures } from "./gestures.js";
import { hintNote, openLastTrick, openRules, ScoreSheet } from "./sheets.js";
import { Stage } from "./stage.js";
import { narration, prompt } from "./words.js";

const AUTOPLAY_MS = 550;

const tool = (name, label, onclick) => h("button.tool", { type: "button", onclick }, icon(name), h("span", {}, label));

export class Screen {
  #director = new Director((frame, step) => this.#show(frame, step));
  #frame;
  #stage;
  #gestures;
  #sheet;
  #choice = { picks: [], lifted: null, hinted: [] };
  #remark = null;
  #autoplayTimer;
  #hasUndone = false;
  #usesKeys = false;

  #heading = h("h1");
  #broken = h("span.broken");
  #hint = h("div", { role: "status" });
  #middle = primaryButton("", () => (this.#frame.ask ? this.#send("pass", { cards: this.#choice.picks }) : this.#openSheet()));
  #tools = {
    h: tool("hint", "Hint", () => this.#askForHint()),
    u: tool("undo", "Undo", () => this.#undo()),
    l: tool("last", "Last trick", () => openLastTrick(this.#frame)),
    s: tool("scores", "Scores", () => this.#openSheet()),
  };

  constructor(line) {
    this.line = line;
  }

  receive(scene) {
    if (!this.#stage) this.#build(scene);
    this.#director.receive(scene);
  }

  showHint(hint) {
    if (hint.turn !== this.#frame.turn || hint.options[0].cards.length > 1 !== (this.#frame.ask === "pass")) return;
    this.#choice.hinted = hint.options[0].cards;
    fill(this.#hint, hintNote(hint, () => fill(this.#hint)));
    this.#say(null);
  }

  showRefusal({ reason, stale }) {
    if (!stale) this.#say(sentence(reason), "warning");
  }

  #build(scene) {
    this.#stage = new Stage(scene, this.#middle, this.#hint);
    this.#gestures = new Gestures(this.#stage.layer, (code, how) => this.#choose(code, how));
    const home = h("a.icon-button", { href: "/", "aria-label": "Home", title: "Home" }, icon("home"));
    const bar = h("header.bar", {}, home, this.#heading, this.#broken, iconButton("rules", "Rules", openRules), settingsButton());
    const dock = h("div.dock", {}, this.#stage.ownPlate, h("div.tools", {}, Object.values(this.#tools)));
    setPage("Hearts", bar, h("main.table", {}, this.#stage.element, dock));
    new ResizeObserver(() => this.#draw()).observe(this.#stage.element);
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("pointerdown", () => (this.#usesKeys = false));
    addEventListener("preferences", () => this.#considerAutoplay());
  }

  #show(frame, step) {
    const earlier = this.#frame;
    this.#frame = frame;
    const isNewQuestion = frame.ask !== earlier?.ask || frame.played !== earlier.played || frame.deal !== earlier.deal;
    if (isNewQuestion) {
      this.#choice = { picks: [], lifted: null, hinted: [] };
      fill(this.#hint);
    }
    if (isNewQuestion || step) this.#remark = null;
    if (step && narration(frame, step)) announce(narration(frame, step));
    if (isNewQuestion && frame.ask) announce(`${prompt(frame)}.`);
    this.#followSheet(earlier);
    this.#draw();
    if (isNewQuestion && frame.ask && this.#usesKeys && !document.querySelector("dialog[open]")) this.#gestures.settle(true);
    this.#considerAutoplay();
  }

  #draw() {
    const frame = this.#frame;
    const { ask, phase } = frame;
    const remark = this.#remark ?? { text: prompt(frame, this.#choice.lifted), tone: ask ? "asking" : "" };
    this.#stage.draw(frame, this.#choice, remark);
    this.#gestures.settle(false);
    const about = frame.practice ? "practice" : matchLength(frame.rules);
    fill(this.#heading, `Deal ${frame.deal}`, h("small", {}, frame.saved ? about : "not saved"));
    fill(this.#broken, frame.isBroken && [suitSign("H"), "Hearts broken"]);
    fill(this.#middle, ask ? `Pass to ${nameOf(frame, frame.receiver)}` : "Score sheet");
    this.#middle.hidden = ask !== "pass" && phase !== "over";
    this.#middle.disabled = ask === "pass" && this.#choice.picks.length < PASS_SIZE;
    const { h: hint, u: undo, l: last } = this.#tools;
    hint.hidden = undo.hidden = !frame.solo;
    hint.disabled = !ask;
    undo.disabled = !frame.can_undo;
    last.disabled = !frame.gathered && !frame.passed.length;
    document.title = `${ask && !frame.solo ? "Your turn · " : ""}Hearts · cardtable`;
  }

  /** Put `text` in place of the prompt until the next step; or, with none, bring the prompt back. */
  #say(text, tone = "") {
    this.#remark = text && { text, tone };
    if (text) announce(text);
    this.#draw();
  }

  #send(type, fields) {
    this.line.send({ type, turn: this.#frame.turn, ...fields });
  }

  #choose(code, how) {
    const { ask, legal } = this.#frame;
    if (ask === "pass") return this.#pick(code, how);
    if (how === "second click") return undefined;
    if (!ask) return this.#say("It is not your turn.", "warning");
    const isFirstTap = how === "tap" && legal.includes(code) && this.#choice.lifted !== code;
    this.#choice.lifted = isFirstTap ? code : null;
    if (isFirstTap || !legal.includes(code)) this.#say(null);
    this.#hasUndone = false;
    return isFirstTap || this.#send("play", { card: code }); // For a barred card, the server says why.
  }

  #pick(code, how) {
    const { picks } = this.#choice;
    if (picks.includes(code)) picks.splice(picks.indexOf(code), 1);
    else if (picks.length < PASS_SIZE) picks.push(code);
    else return this.#say("You have three. Take one back first.", "warning");
    this.#say(null);
    if (how === "key" && picks.length === PASS_SIZE) this.#middle.focus();
    return undefined;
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
      this.#autoplayTimer = setTimeout(() => this.#send("play", { card: legal[0] }), paced(AUTOPLAY_MS));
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
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (this.#gestures.move(event.key)) event.preventDefault();
    else if (event.key === "Escape") fill(this.#hint);
    const chosen = this.#tools[event.key.toLowerCase()];
    if (chosen && !chosen.hidden && !event.repeat) chosen.click();
  }
}
