// A person's matches. The host's are those of the terminal too.

import { get, remove } from "../api.js";
import { button, primaryButton } from "../controls.js";
import { dayInWords } from "../daily.js";
import { h, moment } from "../dom.js";
import { confirm } from "../forms.js";
import { rulesTitle } from "../rules-text.js";
import { setPaperPage } from "../shell.js";
import { addressOf, company, isAtOneKeyboard, pathOf, progress, scores } from "../summaries.js";

const FIRST_PAGE = 200;

/** @param {Summary} match */
function askToDelete({ id, members, is_over, has_left, practice, daily }) {
  const others = is_over || has_left ? " The other players keep it." : " A bot takes your seat.";
  const warning = [
    "It leaves your history and statistics for good.",
    (members > 1 || has_left) && others,
    daily && ` ${is_over ? "Your score stands, and it" : "It"} will not be dealt to you again.`,
  ];
  confirm(
    `Delete ${daily ? "this daily deal" : practice ? "this practice deal" : `match ${id}`}?`,
    h("p", {}, warning),
    "Delete",
    async () => {
      await remove(`/api/history/${id}`);
      await show();
    },
  );
}

/** @param {Summary} match */
function stateOf({ practice, has_left, is_over, daily, won }) {
  if (practice) return "Practice";
  if (has_left) return "Left";
  return !is_over ? "In play" : daily ? "Daily" : won ? "Won" : "Lost";
}

/** @param {Summary} match */
function entry(match) {
  const { id, is_over, daily } = match;
  const state = stateOf(match);
  const name = match.practice ? "Practice deal" : `Match ${id}`;
  const title = daily ? `Daily deal, ${dayInWords(daily)}` : `${name}, ${company(match)}`;
  const notes = [
    moment(match.updated),
    rulesTitle(match.rules),
    !daily && !match.practice && progress(match),
    match.assisted && "with help",
  ];
  const isTerminals = !is_over && isAtOneKeyboard(match);
  /** @param {string} page */
  const open = (page) => () => location.assign(page);
  const command = h("code", {}, `cardtable resume ${id}`);
  return h(
    "li",
    {},
    h(is_over ? `span.badge.${state.toLowerCase()}` : "span.badge", {}, state),
    h(
      "div",
      {},
      h("h2", {}, title),
      h("p", {}, scores(match)),
      h("p.quiet", {}, notes.filter(Boolean).join(" · ")),
      isTerminals && h("p.quiet", {}, "Played at one keyboard. Go on with ", command),
    ),
    h(
      "div.actions",
      {},
      button("Delete", () => askToDelete(match)),
      daily && is_over && h("a.button", { href: `/daily?day=${daily}` }, "Results"),
      match.finished_deals > 0 && button("Review", open(`${addressOf(match)}/review`)),
      !is_over && !isTerminals && match.code && primaryButton("Continue", open(pathOf(match))),
    ),
  );
}

export async function show() {
  /** @type {Summary[]} */
  const matches = await get(`/api/history${location.search}`);
  const mayBeMore = matches.length === FIRST_PAGE && !location.search;
  setPaperPage(
    "History",
    matches.length
      ? h("ul.rows.history", {}, matches.map(entry))
      : h("p", {}, "No matches yet. Each one is saved here as you play it."),
    mayBeMore && h("div.actions", {}, h("a.button", { href: "?all" }, "Show older matches")),
  );
}
