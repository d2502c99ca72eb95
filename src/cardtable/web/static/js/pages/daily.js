// One day's deal: the way in, or afterwards the results.

import { get, goToTable } from "../api.js";
import { primaryButton } from "../controls.js";
import { dailyResults, dayInWords } from "../daily.js";
import { h } from "../dom.js";
import { setPaperPage } from "../shell.js";
import { addressOf, pathOf } from "../summaries.js";

/** @param {Daily} daily */
function actions({ code, address, standings, is_today }) {
  const today = !is_today && h("a.button", { href: "/daily" }, "Today's deal");
  if (!code) return standings || !is_today ? today : primaryButton("Play it", begin);
  const href = standings ? `${addressOf({ address })}/review` : pathOf({ code });
  return [today, h("a.button.primary", { href }, standings ? "Review" : "Continue")];
}

const begin = () => goToTable("/api/daily");

export async function show() {
  /** @type {Daily} */
  const daily = await get(`/api/daily${location.search}`);
  const invitation =
    daily.is_today || daily.code
      ? "Everyone here gets the same cards against the same bots. You have one try, without hints."
      : "A daily deal can be begun only on its own day.";
  setPaperPage(
    "The daily deal",
    h("p.quiet", {}, dayInWords(daily.day)),
    daily.standings ? dailyResults(daily.day) : h("p", {}, invitation),
    h("div.actions", {}, actions(daily)),
  );
}
