// What surrounds a page: its title and the navigation.

/** @import {Content} from "./dom.js" */

import { suitSign } from "./cards.js";
import { byId, drawing, fill, h, sentence } from "./dom.js";
import { settingsButton } from "./settings.js";

const PAGES = {
  "/war": "War",
  "/history": "History",
  "/stats": "Statistics",
  "/progress": "Coach",
  "/rules": "Rules",
};

const PERSON = "M12 12a4 4 0 1 1 0-8a4 4 0 0 1 0 8M4 21c0-8 16-8 16 0";

/** @type {(title: string, ...content: Content[]) => void} */
export function setPage(title, ...content) {
  document.title = `${title} · cardtable`;
  fill(byId("page"), content);
}

export function navigation() {
  const here = location.pathname.replace(/^\/(drills|analyze)$/, "/progress");
  /** @type {(href: string, ...label: Content[]) => HTMLElement} */
  const link = (href, ...label) => h("a", { href, "aria-current": href === here && "page" }, label);
  const links = Object.entries(PAGES).map(([href, label]) => link(href, label));
  return h(
    "header.bar",
    {},
    h("nav", {}, link("/", suitSign("H"), h("span.brand", {}, "Hearts")), links),
    h(
      "a.icon-button",
      { href: "/account", "aria-label": "Your account", title: "Your account" },
      drawing("0 0 24 24", `<path d="${PERSON}"/>`, "icon"),
    ),
    settingsButton(),
  );
}

/**
 * A page that is one sheet of paper on the felt.
 * @type {(title: string, ...content: Content[]) => void}
 */
export function setPaperPage(title, ...content) {
  setPage(
    title,
    navigation(),
    h("main.sheet-page", {}, h("div.paper", {}, h("h1", {}, title), content)),
  );
}

/** @param {string} reason */
export function showProblem(reason) {
  setPaperPage(
    "Sorry",
    h("p", {}, sentence(reason)),
    h("div.actions", {}, h("a.button.primary", { href: "/" }, "Back to the start")),
  );
}
