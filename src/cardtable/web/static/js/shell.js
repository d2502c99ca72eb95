// What surrounds a page: its title, the navigation and the settings.

import { suitSign } from "./cards.js";
import { choices, iconButton, toggle } from "./controls.js";
import { byId, fill, h, sentence } from "./dom.js";
import { dialog } from "./notices.js";
import { PACE_NAMES, preferences, remember } from "./preferences.js";

const PAGES = { "/war": "War", "/history": "History", "/stats": "Statistics", "/rules": "Rules" };

export function setPage(title, ...content) {
  document.title = `${title} · cardtable`;
  fill(byId("page"), content);
}

function openSettings() {
  const setting = (label, key) =>
    toggle(label, preferences[key], (value) => remember({ [key]: value }));
  dialog(
    "Settings",
    choices("Pace", PACE_NAMES, preferences.pace, (pace) => remember({ pace })),
    setting("Four-colour deck", "fourColour"),
    setting("Play a forced card for me", "playForced"),
    setting("Play out an ending with no points left", "playEnding"),
  );
}

export const settingsButton = () => iconButton("settings", "Settings", openSettings);

export function navigation() {
  const link = (href, ...label) =>
    h("a", { href, "aria-current": href === location.pathname && "page" }, label);
  const links = Object.entries(PAGES).map(([href, label]) => link(href, label));
  return h(
    "header.bar",
    {},
    h("nav", {}, link("/", suitSign("H"), "Hearts"), links),
    settingsButton(),
  );
}

/** A page that is one sheet of paper on the felt. */
export function setPaperPage(title, ...content) {
  setPage(
    title,
    navigation(),
    h("main.sheet-page", {}, h("div.paper", {}, h("h1", {}, title), content)),
  );
}

export function showProblem(reason, ...more) {
  setPaperPage(
    "Sorry",
    h("p", {}, sentence(reason)),
    more,
    h("div.actions", {}, h("a.button.primary", { href: "/" }, "Back to the start")),
  );
}
