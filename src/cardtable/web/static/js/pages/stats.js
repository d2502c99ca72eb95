// How a person has done: their rating, beside others, and against each kind of opponent.

import { get, post } from "../api.js";
import { numbers } from "../coach/figures.js";
import { button } from "../controls.js";
import { capitalised, h, matchCount } from "../dom.js";
import { askForName } from "../forms.js";
import { ratingChart, ratingFigure } from "../rating.js";
import { setPaperPage } from "../shell.js";

const CLASSIC_STAKE = 26;

/** @param {Stats} row */
function figures(row) {
  /** @type {(value: string | number, label: string) => HTMLElement} */
  const figure = (value, label) => h("div", {}, h("dt", {}, label), h("dd", {}, String(value)));
  /** @type {(n: number, noun: string, verb?: string) => HTMLElement} */
  const tally = (n, noun, verb = "") => figure(n, `${noun}${n === 1 ? "" : "s"}${verb}`);
  return h(
    "li",
    {},
    h(
      "h3",
      {},
      capitalised(row.opponents),
      row.stake !== CLASSIC_STAKE && `, ${row.stake} points at stake`,
      row.assisted && h("span.quiet", {}, " with hints, undo, open hands or a stand-in"),
    ),
    h(
      "dl.figures",
      {},
      row.matches > 0 &&
        figure(`${row.won} of ${row.matches}`, `${row.matches === 1 ? "match" : "matches"} won`),
      tally(row.deals, "deal"),
      figure(row.points_a_deal.toFixed(1), "points a deal"),
      tally(row.queens, "queen", " taken"),
      tally(row.moons_shot, "moon", " shot"),
      tally(row.moons_allowed, "moon", " allowed"),
    ),
  );
}

/** @param {Rating | null} rating */
function ratingSection(rating) {
  if (!rating) return h("p", {}, "For a rating, finish a match without hints or undo.");
  const { matches, left, level } = rating;
  return h(
    "section",
    {},
    h("h2", {}, "Your rating ", ratingFigure(rating)),
    h("p", {}, `From ${matchCount(matches)}. For an even game, play ${level} bots.`),
    left > 0 &&
      h(
        "p.quiet",
        {},
        `It includes ${matchCount(left)} that you left or took help in while behind. One that is only unfinished counts afresh when you finish it.`,
      ),
    ratingChart(rating),
  );
}

/** @param {Rival[]} rivals */
function friendsSection(rivals) {
  const rows = rivals.map(({ name, ahead, behind, tied }) => [
    name || "A friend",
    ...[ahead, behind, tied].map(String),
  ]);
  const table = numbers(["Against", "You ahead", "Behind", "Tied"], rows);
  return rows.length > 0 && h("section", {}, h("h2", {}, "Friends"), table);
}

/** @param {Comparison} comparison */
function standingsSection({ standings, is_listed, rating }) {
  async function change() {
    await post("/api/standings", { is_listed: !is_listed });
    const redrawn = standingsSection(await get("/api/standings"));
    section.replaceWith(redrawn);
    redrawn.querySelector("button")?.focus();
  }
  const toggle = async () =>
    is_listed || (await get("/api/house")).name
      ? change()
      : askForName("The standings will show it.", change);
  const rows = standings.map((each, at) => [
    h(each.is_own ? "b.mine" : "span", {}, `${at + 1}. ${each.name}`),
    ratingFigure(each),
    String(each.matches),
  ]);
  const note = !is_listed
    ? "If you join, anyone on this server can see your name, rating and number of matches."
    : !rating && "You will appear once you have a rating.";
  const section = h(
    "section",
    {},
    h("h2", {}, "Standings"),
    rows.length > 0 && numbers(["Player", "Rating", "Matches"], rows),
    h(
      "p.quiet",
      {},
      rows.length ? "In order of the least that each rating may be. " : "Nobody is listed yet. ",
      note,
    ),
    h("div.actions", {}, button(is_listed ? "Leave the standings" : "Join the standings", toggle)),
  );
  return section;
}

export async function show() {
  /** @type {[Stats[], Comparison]} */
  const [rows, comparison] = await Promise.all([get("/api/stats"), get("/api/standings")]);
  setPaperPage(
    "Statistics",
    h(
      "div.comparison",
      {},
      rows.length
        ? ratingSection(comparison.rating)
        : h("p", {}, "Finish a deal, and your figures will appear here."),
      friendsSection(comparison.rivals),
      standingsSection(comparison),
      rows.length > 0 && [h("h2", {}, "By opponent"), h("ul.rows", {}, rows.map(figures))],
    ),
  );
}
