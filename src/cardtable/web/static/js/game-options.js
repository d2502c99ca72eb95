// The dialog in which the next match is set up.

import { choices, menu, primaryButton, toggle } from "./controls.js";
import { fill, h } from "./dom.js";
import { dialog } from "./notices.js";
import { matchLength } from "./names.js";
import { preferences, remember } from "./preferences.js";

const PASSES = {
  rotate: "In rotation",
  clockwise: "Always clockwise",
  counterclockwise: "Always counterclockwise",
  across: "Always across",
  none: "No pass",
};
const MOONS = { add: "Others get 26", subtract: "Shooter loses 26" };
const LENGTHS = { target: "A score", deals: "A number of deals" };
const USUAL_LENGTH = { target: 100, deals: 4 };
const MAX_LENGTH = 10000;
const SWITCHES = {
  safe_first_trick: "No points on the first trick",
  break_hearts: "Hearts must be broken to be led",
  queen_breaks: "The queen of spades breaks hearts",
  jack: "The jack of diamonds scores −10",
};

const chosenRules = (house) => ({
  ...house.presets[preferences.game.preset],
  ...preferences.game.changes,
});

export function describeGame(house) {
  const { players, level, preset } = preferences.game;
  const rules = chosenRules(house);
  const isChanged = ["pass", "moon", ...Object.keys(SWITCHES)].some(
    (key) => rules[key] !== house.presets[preset][key],
  );
  return `${players} players · ${level} bots · ${isChanged ? "custom" : preset} rules · ${matchLength(rules)}`;
}

const setGame = (changes) => remember({ game: { ...preferences.game, ...changes } });
const setRules = (changes) => setGame({ changes: { ...preferences.game.changes, ...changes } });
const setLength = (kind, length) => setRules({ target: null, deals: null, [kind]: length });

function lengthFields(rules) {
  let kind = rules.deals ? "deals" : "target";
  const onchange = () => number.reportValidity() && setLength(kind, number.valueAsNumber);
  const number = h("input", {
    type: "number",
    min: 1,
    max: MAX_LENGTH,
    required: true,
    value: rules[kind],
    "aria-label": "Length of the match",
    onchange,
  });
  const field = menu("Play to", LENGTHS, kind, (chosen) => {
    kind = chosen;
    number.value = USUAL_LENGTH[kind];
    onchange();
  });
  return h("div.field-pair", {}, field, number);
}

function ruleFields(house) {
  const rules = chosenRules(house);
  const passes = Object.entries(PASSES).filter(
    ([way]) => way !== "across" || preferences.game.players === 4,
  );
  return [
    lengthFields(rules),
    menu("Pass", Object.fromEntries(passes), rules.pass, (pass) => setRules({ pass })),
    menu("After a moon", MOONS, rules.moon, (moon) => setRules({ moon })),
    Object.entries(SWITCHES).map(([key, label]) =>
      toggle(label, rules[key], (value) => setRules({ [key]: value })),
    ),
  ];
}

export function openGameOptions(house) {
  const { players, level, preset } = preferences.game;
  const details = h("div", {}, ruleFields(house));
  const setPlayers = (players) => {
    setGame({ players });
    if (chosenRules(house).pass === "across") setRules({ pass: "rotate" });
    fill(details, ruleFields(house));
  };
  const setPreset = (preset) => {
    const { target, deals } = chosenRules(house);
    setGame({ preset, changes: { target, deals } });
    fill(details, ruleFields(house));
  };
  const opened = dialog(
    "Your game",
    choices("Players", [3, 4, 5], players, setPlayers),
    choices("Bots", house.levels, level, (level) => setGame({ level })),
    choices("Rules", Object.keys(house.presets), preset, setPreset),
    details,
    h(
      "div.actions",
      {},
      primaryButton("Done", () => opened.close()),
    ),
  );
}
