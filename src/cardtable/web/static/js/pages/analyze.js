// The coach's figures for a position that is typed in, such as one from a real table.

/** @import {Content} from "../dom.js" */

import { post } from "../api.js";
import { arranged, chip } from "../cards.js";
import { heldCards, knowledge, seating } from "../coach/board.js";
import { explanation, optionsTable, working } from "../coach/figures.js";
import { setCoachPage } from "../coach/pages.js";
import { WhyNot } from "../coach/why-not.js";
import { button } from "../controls.js";
import { fill, h, sentence } from "../dom.js";
import { submitButton } from "../forms.js";
import { openGameOptions } from "../game-options.js";
import { preferences } from "../preferences.js";
import { rulesTitle } from "../rules-text.js";

const PATH = "/api/analysis";

const given = new URLSearchParams(location.search);

/** @type {(name: string, label: string, example: string) => HTMLElement} */
const field = (name, label, example) =>
  h(
    "label.stacked",
    {},
    label,
    h("input", {
      name,
      value: given.get(name),
      placeholder: `e.g. ${example}`,
      autocomplete: "off",
      spellcheck: "false",
      maxlength: 600,
    }),
  );

/** Only the order of the seats is known. @type {(position: Position) => Player[]} */
const numberedSeats = ({ points }) =>
  points.map((_, seat) => ({
    name: `HAND ${seat + 1}`,
    bot: null,
    present: true,
    stand_in: false,
    is_free: false,
  }));

/** @type {(analysis: Analysis, asked: object) => Content} */
function findings(analysis, asked) {
  const { position, rules, options, queen } = analysis;
  const seen = { position, rules, seats: numberedSeats(position) };
  const whyNot = new WhyNot(seating(seen), (instead) => post(PATH, { ...asked, instead }));
  const hand = heldCards(position.hand, [], options[0].cards);
  arranged(position.hand).forEach((code, at) =>
    hand.children[at].addEventListener("click", () => whyNot.ask([code])),
  );
  return [
    h("h2", {}, position.ask === "pass" ? "Pass " : "Play ", options[0].cards.map(chip)),
    knowledge(seen),
    hand,
    explanation(analysis, seating(seen)),
    whyNot.element,
    optionsTable(options, whyNot),
    queen && h("p", {}, queen),
  ];
}

/** @type {(text: string, advice: string) => number[]} */
function wholeNumbers(text, advice) {
  const words = text.replaceAll("−", "-").match(/[^\s,;]+/g) ?? [];
  if (words.every((word) => /^[-+]?\d{1,9}$/.test(word))) return words.map(Number);
  throw new Error(advice);
}

/** What the server is asked. @type {(form: HTMLFormElement, game: Game) => object} */
function question(form, game) {
  const { totals, deal, ...cards } = Object.fromEntries(new FormData(form));
  const advice = "the deal is one whole number, such as 3";
  const [deal_number = 1, ...more] = wholeNumbers(String(deal), advice);
  if (more.length) throw new Error(advice);
  const score = wholeNumbers(
    String(totals),
    "the totals are whole numbers, such as 20, 80, 90, 70",
  );
  return { ...game, ...cards, totals: score, deal_number };
}

/** The rules in the page's address, or else the usual ones. @returns {Game} */
function firstGame() {
  try {
    const { players, preset, changes } =
      JSON.parse(given.get("rules") ?? "null") ?? preferences.game;
    return { players, preset, changes };
  } catch {
    throw new Error("the rules in this address are cut short; please copy the whole link");
  }
}

export async function show() {
  let game = firstGame();
  let latest = 0;
  const rules = button("", () => openGameOptions(game, setGame));
  /** The address holds all that has been typed, for a reload or a friend. */
  function keepInAddress() {
    const typed = [...new FormData(form)].flatMap(([name, text]) =>
      text ? [[name, `${text}`]] : [],
    );
    const query = new URLSearchParams([...typed, ["rules", JSON.stringify(game)]]);
    history.replaceState(null, "", `?${query}`);
  }
  /** @param {Game} chosen */
  async function setGame(chosen) {
    game = chosen;
    const { name, length } = await post("/api/rules", game);
    fill(rules, `${game.players} players · ${rulesTitle(name)} · ${length}`);
    keepInAddress();
  }
  const result = h("div.coach", { "aria-live": "polite" });
  const form = h(
    "form.position",
    { oninput: keepInAddress },
    h("p.quiet", {}, "You are HAND 1, and it is your turn. The others follow clockwise."),
    field("hand", "Your hand", "AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C"),
    field("plays", "The cards played so far, in order (none for the pass)", "2C 4C"),
    h(
      "details",
      { open: ["passed", "received", "totals", "deal"].some((name) => given.has(name)) },
      h("summary", {}, "The pass and the score"),
      field("passed", "You passed", "AH KS 10D"),
      field("received", "You received", "QS 9H 2D"),
      field("totals", "The totals, yours first", "20, 80, 90, 70"),
      field("deal", "Which deal of the match this is", "1"),
    ),
    h("div.actions", {}, rules, submitButton("Analyze")),
  );
  async function analyze() {
    const asked = question(form, game);
    return findings(await post(PATH, asked), asked);
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    const turn = ++latest;
    fill(result, working("The coach is thinking…"));
    const content = await analyze().catch((error) => h("p.refusal", {}, sentence(error.message)));
    if (turn === latest) fill(result, content).scrollIntoView({ block: "nearest" });
  };
  setCoachPage(form, result);
  await setGame(game);
  if (given.has("hand")) form.requestSubmit();
}
