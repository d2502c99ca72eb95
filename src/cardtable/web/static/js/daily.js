// How a daily deal went: our score beside the expert's and the other players'.

/** @import {Content} from "./dom.js" */

import { get } from "./api.js";
import { button } from "./controls.js";
import { count, fill, h, sentence } from "./dom.js";
import { askForName } from "./forms.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** @param {string} day as 2031-12-25 */
export const dayInWords = (day) => DAY.format(new Date(day));

/** @type {(value: Content, label: string) => HTMLElement} */
const tile = (value, label) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

/** It may have to play the deal first, and before that to be compiled. @param {string} day */
function expertScore(day) {
  const score = h("span", { role: "status" }, h("small", {}, "playing…"));
  get(`/api/daily/expert?day=${day}`).then(
    (answer) => fill(score, String(answer.score)),
    () => fill(score, h("small", {}, "unknown")),
  );
  return score;
}

/** @type {(standings: Standings, redraw: () => unknown) => Content} */
function standingsList({ players, mean, places }, redraw) {
  /** @param {Place} place */
  const row = ({ rank, name, score, is_own }) =>
    h(
      is_own ? "li.mine" : "li",
      { value: rank },
      h("span", {}, String(rank)),
      h(
        "span.name",
        {},
        is_own ? "You" : name || "A guest",
        is_own &&
          !name &&
          button("Add your name", () =>
            askForName("Everyone who plays the daily deal here will see it.", redraw),
          ),
      ),
      h("b", {}, String(score), h("span.unseen", {}, " points")),
    );
  const isAlone = places.every((place) => place.is_own);
  const summary = `${count(players, "player")}, ${mean?.toFixed(1)} points on average`;
  return [
    h("p.quiet", {}, isAlone ? "Nobody else has finished it." : summary),
    !isAlone && h("ol.standings", {}, places.map(row)),
  ];
}

/** For someone who has played that day. @param {string} day */
export function dailyResults(day) {
  const holder = h("div.daily");
  /** @param {Daily} daily */
  const results = ({ score, streak, standings, is_today }) => [
    score === null && h("p", {}, "You deleted this deal before its end."),
    h(
      "dl.figures",
      {},
      tile(String(score ?? "–"), "your points"),
      tile(expertScore(day), "expert's, in your seat"),
      tile(String(streak), `day${streak === 1 ? "" : "s"} in a row`),
    ),
    standings && standingsList(standings, draw),
    h("p.quiet", {}, is_today ? "There is a new deal tomorrow." : "A newer deal has been dealt."),
  ];
  async function draw() {
    const content = await get(`/api/daily?day=${day}`).then(results, (error) =>
      h("p", {}, sentence(error.message)),
    );
    fill(holder, content);
  }
  draw();
  return holder;
}
