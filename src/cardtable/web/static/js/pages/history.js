// The host's matches, from the browser and the terminal alike.

import { goToTable } from "../api.js";
import { button, primaryButton } from "../controls.js";
import { count, h, listed } from "../dom.js";
import { showHostPage } from "../host-page.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function entry(match) {
  const own = match.seats.indexOf("human");
  const others = (bySeat) => bySeat.filter((_, seat) => seat !== own);
  const called = (who, seat) => match.names[seat] || (who === "human" ? "a friend" : `${who} bots`);
  const opponents = listed(new Set(others(match.seats.map(called))));
  const state = match.is_over ? (match.won ? "Won" : "Lost") : "Open";
  const notes = [
    when.format(match.updated * 1000),
    count(match.finished_deals, "deal"),
    match.assisted && "with help",
    match.practice && "practice",
  ];
  const open = (page) => () => goToTable(`/api/history/${match.id}`, {}, page);
  return h(
    "li",
    {},
    h(`span.badge.${state.toLowerCase()}`, {}, state),
    h(
      "div",
      {},
      h("h2", {}, `Match ${match.id}, against ${opponents}`),
      h(
        "p",
        {},
        h("b", {}, `You ${match.totals[own]}`),
        `, others ${others(match.totals).join(" · ")}`,
      ),
      h("p.quiet", {}, notes.filter(Boolean).join(" · ")),
    ),
    h(
      "div.actions",
      {},
      match.finished_deals > 0 && button("Review", open("/review")),
      !match.is_over && primaryButton("Continue", open("")),
    ),
  );
}

export const show = () =>
  showHostPage(
    "History",
    "/api/history",
    (matches) => h("ul.rows.history", {}, matches.map(entry)),
    "No matches yet. Each one is saved here as you play it.",
  );
