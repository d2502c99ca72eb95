// The bar above the stage, and the tools beside the hand.

/**
 * @import {Frame} from "./frame.js"
 * @import {Stage} from "./stage.js"
 * @typedef {"hint" | "undo" | "last" | "react" | "players" | "scores"} Tool
 */

import { suitSign } from "../cards.js";
import { icon, iconButton } from "../controls.js";
import { dayInWords } from "../daily.js";
import { fill, h } from "../dom.js";
import { settingsButton } from "../settings.js";
import { setPage } from "../shell.js";
import { lessonNote } from "./lesson-note.js";
import { redraw } from "./seats.js";

/** @param {Frame} frame */
function heading({ deal, daily, practice, origin, saved, rules }) {
  const about = daily
    ? dayInWords(daily)
    : [h("span", {}, `${rules.name}, `), practice ? "practice" : rules.length];
  return [
    daily ? "Daily deal" : `Deal ${origin?.deal ?? deal}`,
    h("small", {}, saved ? about : "not saved"),
  ];
}

export class Toolbars {
  #guide = h("header.guide", { "aria-live": "polite" });
  #heading = h("h1");
  #broken = h("span.broken");
  #tools;
  /** Alone, the dock is full, and the players are seldom needed. */
  #playersInBar;

  /**
   * Puts `stage` on the page.
   * @param {Stage} stage
   * @param {HTMLElement} hint
   * @param {Record<Tool | "rules", () => void>} actions
   */
  constructor(stage, hint, actions) {
    /** @type {(name: Tool, label: string) => HTMLButtonElement} */
    const tool = (name, label) =>
      h(
        "button.tool",
        { onclick: actions[name], "aria-keyshortcuts": label[0], "data-rest": name === "scores" },
        icon(name),
        h("span", {}, label),
      );
    this.#tools = {
      hint: tool("hint", "Hint"),
      undo: tool("undo", "Undo"),
      last: tool("last", "Last trick"),
      react: tool("react", "React"),
      players: tool("players", "Players"),
      scores: tool("scores", "Scores"),
    };
    const home = h("a.icon-button", { href: "/", "aria-label": "Home" }, icon("home"));
    const rules = iconButton("rules", "Rules", actions.rules);
    this.#playersInBar = iconButton("players", "Players", actions.players);
    const buttons = [this.#playersInBar, rules, settingsButton()];
    const bar = h("header.bar", {}, home, this.#heading, this.#broken, buttons);
    fill(stage.tools, Object.values(this.#tools));
    setPage("Hearts", this.#guide, hint, bar, stage.table);
  }

  /** @param {Frame} frame */
  draw(frame) {
    fill(this.#heading, heading(frame));
    if (frame.lesson && (frame.ask || !this.#guide.hasChildNodes()))
      redraw(this.#guide, lessonNote(frame.lesson));
    if (frame.isBroken !== this.#broken.hasChildNodes())
      fill(this.#broken, frame.isBroken && [suitSign("H"), h("span", {}, "Hearts "), "broken"]);
    const { hint, undo, last, react, players } = this.#tools;
    hint.hidden = undo.hidden = !frame.hasCoach;
    players.hidden = frame.solo;
    react.hidden = !frame.phrases.length;
    this.#playersInBar.hidden = !frame.hasCoach || frame.practice;
    hint.disabled = !frame.ask;
    undo.disabled = !frame.can_undo;
    last.disabled = !frame.gathered && !frame.passed.length;
  }

  /** Use the tool whose name begins with this key, if it is on offer. @param {string} key */
  press(key) {
    const tool = Object.entries(this.#tools).find(([name]) => name[0] === key.toLowerCase())?.[1];
    if (tool && !tool.hidden) tool.click();
  }
}
