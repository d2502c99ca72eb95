// A person's matches. The host's are those of the terminal too.

import { get, remove } from "../api.js";
import { button, primaryButton } from "../controls.js";
import { dayInWords } from "../daily.js";
import { figure, h } from "../dom.js";
import { confirm } from "../forms.js";
import { setPaperPage } from "../shell.js";
import { company, isAtOneKeyboard, pathOf, progress } from "../summaries.js";

const FIRST_PAGE = 200;

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Summary} match */
function askToDelete({ id, members, is_over, daily }) {
  const others = is_over ? " The other players keep it." : " A bot takes your seat.";
  const warning = [
    "It leaves your history and statistics for good.",
    members > 1 && others,
    daily && ` ${is_over ? "Your score stands, and it" : "It"} will not be dealt to you again.`,
  ];
  confirm(
    `Delete ${daily ? "this daily deal" : `match ${id}`}?`,
    h("p", {}, warning),
    "Delete",
    async () => {
      await remove(`/api/history/${id}`);
      await show();
    },
  );
}

/** Partners have one total. @param {Summary} match */
function scores({ totals, seat, partner }) {
  const others = totals.filter((_, at) => at !== seat && at !== partner).map(figure);
  return partner === null
    ? [h("b", {}, `You ${figure(totals[seat])}`), `, others ${others.join(" · ")}`]
    : [h("b", {}, `Your side ${figure(totals[seat])}`), `, theirs ${others[0]}`];
}

/** @param {Summary} match */
function entry(match) {
  const { id, is_over, daily } = match;
  const state = !is_over ? "In play" : daily ? "Daily" : match.won ? "Won" : "Lost";
  const title = daily ? `Daily deal, ${dayInWords(daily)}` : `Match ${id}, ${company(match)}`;
  const notes = [
    when.format(match.updated * 1000),
    !daily && progress(match),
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
