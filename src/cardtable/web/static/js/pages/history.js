// A person's matches. The host's are those of the terminal too.

import { get, remove } from "../api.js";
import { button, primaryButton } from "../controls.js";
import { figure, h } from "../dom.js";
import { confirm } from "../forms.js";
import { setPaperPage } from "../shell.js";
import { isAtOneKeyboard, opponents, pathOf, progress } from "../summaries.js";

const FIRST_PAGE = 200;

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Summary} match */
function askToDelete({ id, members, is_over }) {
  const others = is_over ? " The other players keep it." : " A bot takes your seat.";
  const warning = `It leaves your history and statistics for good.${members > 1 ? others : ""}`;
  confirm(`Delete match ${id}?`, h("p", {}, warning), "Delete", async () => {
    await remove(`/api/history/${id}`);
    await show();
  });
}

/** @param {Summary} match */
function entry(match) {
  const { id, seat, totals, is_over } = match;
  const state = is_over ? (match.won ? "Won" : "Lost") : "Open";
  const others = totals.filter((_, at) => at !== seat).map(figure);
  const notes = [
    when.format(match.updated * 1000),
    progress(match),
    match.assisted && "with help",
    match.practice && "practice",
  ];
  const isTerminals = !is_over && isAtOneKeyboard(match);
  /** @param {string} page */
  const open = (page) => () => location.assign(pathOf(match) + page);
  const command = h("code", {}, `cardtable resume ${id}`);
  return h(
    "li",
    {},
    h(`span.badge.${state.toLowerCase()}`, {}, state),
    h(
      "div",
      {},
      h("h2", {}, `Match ${id}, with ${opponents(match)}`),
      h("p", {}, h("b", {}, `You ${figure(totals[seat])}`), `, others ${others.join(" · ")}`),
      h("p.quiet", {}, notes.filter(Boolean).join(" · ")),
      isTerminals && h("p.quiet", {}, "Played at one keyboard. Go on with ", command),
    ),
    h(
      "div.actions",
      {},
      button("Delete", () => askToDelete(match)),
      match.finished_deals > 0 && button("Review", open("/review")),
      !is_over && !isTerminals && primaryButton("Continue", open("")),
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
