// The bar above the stage, and the tools beside the hand.

/**
 * @import {Frame} from "./frame.js"
 * @import {Stage} from "./stage.js"
 * @typedef {"hint" | "undo" | "last" | "players" | "scores"} Tool
 */

import { suitSign } from "../cards.js";
import { icon, iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { setPage, settingsButton } from "../shell.js";

export class Toolbars {
  /** Takes the bar's place while it holds a hint, so that a hint covers nothing of the table. */
  hint = h("aside.hint", { role: "status" });
  #heading = h("h1");
  #broken = h("span.broken");
  #tools;
  /** Alone, the dock is full, and the players are seldom needed. */
  #playersInBar;

  /**
   * Puts `stage` on the page.
   * @param {Stage} stage
   * @param {Record<Tool | "rules", () => void>} actions
   */
  constructor(stage, actions) {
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
      players: tool("players", "Players"),
      scores: tool("scores", "Scores"),
    };
    const home = h("a.icon-button", { href: "/", "aria-label": "Home" }, icon("home"));
    const rules = iconButton("rules", "Rules", actions.rules);
    this.#playersInBar = iconButton("players", "Players", actions.players);
    const buttons = [this.#playersInBar, rules, settingsButton()];
    const bar = h("header.bar", {}, home, this.#heading, this.#broken, buttons);
    fill(stage.tools, Object.values(this.#tools));
    setPage("Hearts", this.hint, bar, stage.table);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { name, length } = frame.rules;
    const about = [h("span", {}, `${name}, `), frame.practice ? "practice" : length];
    fill(this.#heading, `Deal ${frame.deal}`, h("small", {}, frame.saved ? about : "not saved"));
    if (frame.isBroken !== this.#broken.hasChildNodes())
      fill(this.#broken, frame.isBroken && [suitSign("H"), h("span", {}, "Hearts "), "broken"]);
    const { hint, undo, last, players } = this.#tools;
    hint.hidden = undo.hidden = !frame.solo;
    players.hidden = frame.solo;
    this.#playersInBar.hidden = !frame.solo;
    hint.disabled = !frame.ask;
    undo.disabled = !frame.can_undo;
    last.disabled = !frame.gathered && !frame.passed.length;
    document.title = `${frame.ask && !frame.solo ? "Your turn · " : ""}Hearts · cardtable`;
  }

  /** Use the tool whose name begins with this key, if it is on offer. @param {string} key */
  press(key) {
    const tool = Object.entries(this.#tools).find(([name]) => name[0] === key.toLowerCase())?.[1];
    if (tool && !tool.hidden) tool.click();
  }
}
