// What a person's mistakes cost over time, and each match's luck and play.

import { numbers, tenths, working } from "../coach/figures.js";
import { followReviews, setCoachPage } from "../coach/pages.js";
import { capitalised, count, fill, h } from "../dom.js";

/** @param {Period["losses"]} losses */
const total = (losses) => Object.values(losses).reduce((sum, loss) => sum + loss);

/** A stacked bar for each period. @param {Period[]} periods */
function chart(periods) {
  const most = Math.max(1, ...periods.map(({ losses }) => total(losses)));
  /** @param {Period} period */
  const bar = ({ first, last, losses }) => {
    const parts = Object.entries(losses).map(([kind, loss]) => {
      const part = h(`i.${kind}`);
      part.style.height = `${(7 * loss) / most}rem`;
      return part;
    });
    const label = `Deals ${first} to ${last}: ${tenths(total(losses))} points lost a deal`;
    const figure = h("b", {}, tenths(total(losses)));
    return h("div", { role: "img", "aria-label": label }, h("small", {}, `${last}`), parts, figure);
  };
  const key = Object.keys(periods[0].losses).map((kind) => h("span", {}, h(`i.${kind}`), kind));
  return [h("div.chart", {}, periods.map(bar)), h("p.legend", {}, key)];
}

/** @param {ThemeLoss[]} themes the costliest first */
function byTheme(themes) {
  /** @type {(theme: ThemeLoss, words: string) => HTMLElement} */
  const link = ({ name }, words) => h("a", { href: `/drills?theme=${name}` }, words);
  const rows = themes.map((it) => [link(it, it.title), `${it.mistakes}`, tenths(it.loss)]);
  const costliest = `Your costliest theme is ${themes[0].title.toLowerCase()}. `;
  return [
    h("h2", {}, "By theme"),
    h("p", {}, costliest, link(themes[0], "Try its puzzles"), "."),
    numbers(["Theme", "Mistakes", "Points a deal"], rows),
  ];
}

/** @type {(progress: Progress, lately: Period) => import("../dom.js").Contents} */
function report({ periods, levels, matches, drills, themes }, lately) {
  const rows = Object.entries({ you: lately.losses, ...levels }).map(([who, losses]) => [
    capitalised(who),
    ...[...Object.values(losses), total(losses)].map(tenths),
  ]);
  const splits = matches.map(({ match, deals, result, play, luck, dealt }) => [
    `${match}`,
    `${deals}`,
    ...[result, play, luck, dealt].map(tenths),
  ]);
  const deals = lately.last - lately.first + 1;
  return [
    h("h2", {}, "Points lost a deal"),
    h(
      "p.quiet",
      {},
      `Through clear mistakes, over your last ${deals > 1 ? `${deals} deals` : "deal"}.`,
    ),
    numbers(["Player", ...Object.keys(lately.losses).map(capitalised), "All"], rows),
    themes.length > 0 && byTheme(themes),
    h("h2", {}, "Over time"),
    h("p.quiet", {}, "Under each bar is the number of deals that you had played by then."),
    chart(periods),
    h("h2", {}, "Luck and play"),
    h(
      "p.quiet",
      {},
      "Your points above the table's average, so that less is better. The result is your " +
        "mistakes plus your luck, and part of the luck lay in the cards that you were dealt.",
    ),
    numbers(["Match", "Deals", "Result", "Mistakes", "Luck", "Cards"], splits),
    drills > 0 &&
      h(
        "div.actions",
        {},
        h("a.button.primary", { href: "/drills" }, `Practise ${count(drills, "mistake")}`),
      ),
  ];
}

export function show() {
  const [status, body] = [h("div"), h("div.coach")];
  setCoachPage(status, body);
  let waiting = -1;
  return followReviews("/api/progress", (/** @type {Progress} */ progress) => {
    if (progress.waiting !== waiting) {
      ({ waiting } = progress);
      const nothing =
        !waiting &&
        h(
          "p",
          {},
          "Finish a deal, and your figures will appear here. Until then, ",
          h("a", { href: "/drills" }, "try some puzzles"),
          ".",
        );
      fill(
        status,
        waiting > 0 && working(`The coach has ${count(waiting, "deal")} to go through…`),
      );
      fill(body, progress.lately ? report(progress, progress.lately) : nothing);
    }
    return waiting > 0;
  });
}
