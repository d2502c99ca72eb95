// The first page: one click deals.

/** @import {Content} from "../dom.js" */

import { get, goToTable } from "../api.js";
import { card } from "../cards.js";
import { button, icon, primaryButton } from "../controls.js";
import { capitalised, fill, h, moment } from "../dom.js";
import { nameForm, submitButton } from "../forms.js";
import { describeGame, openGameOptions } from "../game-options.js";
import { lessonOffer, withdrawLessonOffer } from "../lesson-offer.js";
import { dialog } from "../notices.js";
import { preferences, remember } from "../preferences.js";
import { rulesTitle } from "../rules-text.js";
import { navigation, setPage } from "../shell.js";
import { company, isAtOneKeyboard, pathOf, progress, scores } from "../summaries.js";

const FAN = ["TH", "JH", "QS", "KH", "AH"];
const TABLES_SHOWN = 4;

/** @type {typeof goToTable} */
function begin(path, form) {
  withdrawLessonOffer();
  return goToTable(path, form);
}

const deal = (extras = {}) => begin("/api/tables", { ...preferences.game, ...extras });

/** It is ticked once today's has been played. */
async function dailyButton() {
  /** @type {Daily | null} */
  const daily = await get("/api/daily").catch(() => null);
  const tick = h("span.tick", { role: "img", "aria-label": ", played" }, icon("tick"));
  return button(h("span", {}, "Daily deal", daily?.standings && tick), () => begin("/api/daily"));
}

/** @param {House} house */
function inviteFriends(house) {
  dialog(
    "Play with friends",
    h("p", {}, "You get a link to share. Bots take any seats that stay free."),
    nameForm(
      house.name,
      (name) => deal({ friends: true, name }),
      h("div.actions", {}, submitButton("Open a table")),
    ),
  );
}

/** The matches in play, last first. Practice and daily deals are kept apart. */
async function ownTables() {
  /** @type {Summary[]} */
  const matches = await get("/api/history?unfinished").catch(() => []);
  return matches.filter((match) => !match.practice && !match.daily && !isAtOneKeyboard(match));
}

/** A list of them, unless Continue says it all. @param {Summary[]} tables */
function tableList(tables) {
  /** @type {(href: string, ...text: Content[]) => HTMLElement} */
  const item = (href, ...text) => h("li", {}, h("a", { href }, text));
  const shown = tables.toSorted((a, b) => b.members - a.members).slice(0, TABLES_SHOWN);
  return (
    (tables.length > 1 || tables[0]?.members > 1) &&
    h(
      "ul.own-tables",
      { "aria-label": "Your tables" },
      shown.map((match) =>
        item(
          pathOf(match),
          `${capitalised(company(match))}, ${progress(match)}`,
          h("small", {}, `${rulesTitle(match.rules)} · ${moment(match.updated)}`),
          match.finished_deals > 0 && h("small", {}, scores(match)),
        ),
      ),
      tables.length > TABLES_SHOWN && item("/history?unfinished", "All your tables"),
    )
  );
}

export async function show() {
  const [house, tables, daily] = await Promise.all([get("/api/house"), ownTables(), dailyButton()]);
  const resume = () => location.assign(pathOf(tables[0]));
  const summary = h("span");
  const summarise = async () => fill(summary, await describeGame(preferences.game));
  await summarise();
  addEventListener("preferences", summarise);
  const play = primaryButton("Play", () => deal());
  setPage(
    "Hearts",
    navigation(),
    h(
      "main.home",
      {},
      h("div.fan", { "aria-hidden": "true" }, FAN.map(card)),
      h("h1", {}, "Hearts"),
      h("p.motto", {}, "Dodge every heart and the queen. Or take them all."),
      play,
      tables.length > 0 && button("Continue your match", resume),
      h(
        "div.actions",
        {},
        daily,
        button("Play with friends", () => inviteFriends(house)),
      ),
      h(
        "button.game-summary",
        { onclick: () => openGameOptions(preferences.game, (game) => remember({ game })) },
        summary,
        h("b", {}, "Change"),
      ),
      tables.length ? tableList(tables) : lessonOffer(),
    ),
  );
}
