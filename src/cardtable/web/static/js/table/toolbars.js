// What surrounds the stage: the bar above it, and the tools.

import { suitSign } from "../cards.js";
import { icon, iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { matchLength } from "../names.js";
import { setPage, settingsButton } from "../shell.js";
import { openRules } from "./sheets.js";

const TOOLS = { hint: "Hint", undo: "Undo", last: "Last trick", scores: "Scores" };

export class Toolbars {
  #heading = h("h1");
  #broken = h("span.broken");
  #tools = {};

  /** Puts `stage` on the page. `actions` has a function for each of the tools. */
  constructor(stage, actions) {
    for (const [name, label] of Object.entries(TOOLS)) {
      const attributes = { onclick: actions[name], "aria-keyshortcuts": label[0] };
      this.#tools[name] = h("button.tool", attributes, icon(name), h("span", {}, label));
    }
    const home = h("a.icon-button", { href: "/", "aria-label": "Home" }, icon("home"));
    const rules = iconButton("rules", "Rules", openRules);
    const bar = h("header.bar", {}, home, this.#heading, this.#broken, rules, settingsButton());
    const dock = h("div.dock", {}, stage.ownPlate, h("div.tools", {}, Object.values(this.#tools)));
    setPage("Hearts", bar, h("main.table", {}, stage.element, dock));
  }

  draw(frame) {
    const about = frame.practice ? "practice" : matchLength(frame.rules);
    fill(this.#heading, `Deal ${frame.deal}`, h("small", {}, frame.saved ? about : "not saved"));
    fill(this.#broken, frame.isBroken && [suitSign("H"), "Hearts broken"]);
    const { hint, undo, last } = this.#tools;
    hint.hidden = undo.hidden = !frame.solo;
    hint.disabled = !frame.ask;
    undo.disabled = !frame.can_undo;
    last.disabled = !frame.gathered && !frame.passed.length;
    document.title = `${frame.ask && !frame.solo ? "Your turn · " : ""}Hearts · cardtable`;
  }

  /** Use the tool whose name begins with this key, if it is on offer. */
  press(key) {
    const tool = Object.entries(this.#tools).find(([name]) => name[0] === key.toLowerCase())?.[1];
    if (tool && !tool.hidden) tool.click();
  }
}
