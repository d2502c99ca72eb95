// The coach's figures for a position that is typed in, such as one from a real table.

import { post } from "../api.js";
import { chip } from "../cards.js";
import { heldCards, knowledge } from "../coach/board.js";
import { optionsTable, working } from "../coach/figures.js";
import { setCoachPage } from "../coach/pages.js";
import { button } from "../controls.js";
import { fill, h, sentence } from "../dom.js";
import { submitButton } from "../forms.js";
import { openGameOptions } from "../game-options.js";
import { preferences } from "../preferences.js";

/** @type {(name: string, label: string, example: string) => HTMLElement} */
const field = (name, label, example) =>
  h(
    "label.stacked",
    {},
    label,
    h("input", {
      name,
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

/** @param {Analysis} analysis */
const findings = ({ position, rules, options, reason, queen }) => [
  h("h2", {}, position.ask === "pass" ? "Pass " : "Play ", options[0].cards.map(chip)),
  knowledge({ position, rules, seats: numberedSeats(position) }),
  heldCards(position.hand, [], options[0].cards),
  h("p", {}, reason),
  optionsTable(options),
  queen && h("p", {}, queen),
];

/** @param {string} text */
function totalsIn(text) {
  const totals = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (totals.every(Number.isInteger)) return totals;
  throw new Error("the totals are whole numbers, such as 20, 80, 90, 70");
}

export function show() {
  const { players, preset, changes } = preferences.game;
  /** @type {Game} */
  let game = { players, preset, changes };
  const rules = button("", () => openGameOptions(game, setGame));
  /** @param {Game} chosen */
  async function setGame(chosen) {
    game = chosen;
    const { name, length } = await post("/api/rules", game);
    fill(rules, `${game.players} players · ${name} rules · ${length}`);
  }
  const result = h("div.coach", { "aria-live": "polite" });
  const form = h(
    "form.position",
    {},
    h("p.quiet", {}, "You are HAND 1, and it is your turn. The others follow clockwise."),
    field("hand", "Your hand", "AS QS 4S KH 9H 3H JD 8D 2D KC 9C 7C 5C"),
    field("plays", "The cards played so far, in order (none for the pass)", "2C 4C"),
    h(
      "details",
      {},
      h("summary", {}, "The pass and the score"),
      field("passed", "You passed", "AH KS 10D"),
      field("received", "You received", "QS 9H 2D"),
      field("totals", "The totals, yours first", "20, 80, 90, 70"),
      field("deal", "Which deal of the match this is", "1"),
    ),
    h("div.actions", {}, rules, submitButton("Analyze")),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const { totals, deal, ...cards } = Object.fromEntries(new FormData(form));
    fill(result, working("The coach is thinking…"));
    try {
      const score = { totals: totalsIn(String(totals)), deal_number: Number(deal || 1) };
      fill(result, findings(await post("/api/analysis", { ...game, ...cards, ...score })));
    } catch (error) {
      fill(result, h("p.refusal", {}, sentence(/** @type {Error} */ (error).message)));
    }
    result.scrollIntoView({ block: "nearest" });
  };
  setCoachPage(form, result);
  return setGame(game);
}
