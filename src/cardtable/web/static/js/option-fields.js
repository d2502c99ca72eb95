// A form field for each kind of option. The server says which options there are.

/** @import {Content} from "./dom.js" */

import { cardName, chip, PACK } from "./cards.js";
import { button, iconButton, menu, toggle } from "./controls.js";
import { fill, h } from "./dom.js";

/**
 * `change` is given each new value, and undefined to go back to the preset's. `costOf` tells
 * what a card costs as the rules now stand.
 * @typedef {(option: RuleOption, value: any, change: (value: unknown) => void, costOf: (code: Code) => number) => Content} Field
 */

/**
 * Anything typed is passed on, since the server words the refusal. An empty field is undefined.
 * @param {RuleOption} option
 * @param {number | null} value
 * @param {(value: number | undefined) => void} change
 */
export function numberInput({ label, limits }, value, change) {
  const [min, max] = limits ?? [];
  const input = h("input", { type: "number", min, max, value, "aria-label": label });
  input.oninput = () => change(input.value ? input.valueAsNumber : undefined);
  return input;
}

/** @type {Field} */
function cardValues(option, given, change, costOf) {
  /** @type {Record<Code, number>} */
  const values = { ...given };
  const report = () => change(Object.keys(values).length ? { ...values } : undefined);
  const rows = h("div");

  /** @param {Code} code */
  function row(code) {
    const label = `Value of the ${cardName(code)}`;
    const input = numberInput({ ...option, label }, values[code], (value) => {
      values[code] = value ?? 0;
      report();
    });
    const remove = iconButton("close", `Remove the ${cardName(code)}`, () => {
      delete values[code];
      element.remove();
      report();
    });
    const element = h("div.field.card-value", {}, chip(code), input, remove);
    return element;
  }

  const cards = Object.fromEntries(PACK.map((code) => [code, cardName(code)]));
  let picked = "";
  // Not the menu itself: arrow keys change its value at every card that they pass.
  const add = button("Add", () => {
    values[picked] ??= costOf(picked);
    fill(rows, Object.keys(values).map(row));
    rows.children[Object.keys(values).indexOf(picked)].querySelector("input")?.select();
    report();
  });
  add.disabled = true;
  const adder = menu(option.label, { "": "Add a card…", ...cards }, "", (code) => {
    add.disabled = !(picked = code);
  });
  return [h("div.adder", {}, adder, add), fill(rows, Object.keys(values).map(row))];
}

/** @type {Field} */
function choiceOrCycle({ label, choices, steps, most_steps = 0 }, value, change) {
  const [ways, labels] = [choices ?? {}, steps ?? {}];
  const isCycle = !(value in ways);
  /** @type {string[]} */
  let cycle = isCycle ? value.split(",") : Object.keys(labels).slice(0, 2);
  const list = h("ol", { "aria-label": "Your cycle, deal by deal" });
  const adders = Object.entries(labels).map(([step, text]) =>
    button(`+ ${text}`, () => set([...cycle, step])),
  );
  const editor = h("div.cycle", { hidden: !isCycle }, list, h("div", {}, adders));

  function draw() {
    /** @type {(step: string, at: number) => HTMLElement} */
    const item = (step, at) => {
      const remove = iconButton("close", `Remove step ${at + 1}`, () =>
        set(cycle.toSpliced(at, 1)),
      );
      return h("li", {}, `${at + 1}. ${labels[step]}`, cycle.length > 1 && remove);
    };
    fill(list, cycle.map(item));
    for (const each of adders) each.disabled = cycle.length >= most_steps;
  }
  /** @param {string[]} to */
  function set(to) {
    cycle = to;
    draw();
    change(cycle.join());
  }
  draw();
  const field = menu(label, { ...ways, "": "Your own cycle" }, isCycle ? "" : value, (way) => {
    editor.hidden = Boolean(way);
    change(way || cycle.join());
  });
  return [field, editor];
}

/** @type {Record<RuleOption["kind"], Field>} */
const FIELDS = {
  switch: ({ label, help }, value, change) => [
    toggle(label, value, change),
    !help.startsWith(label) && h("p.quiet", {}, help),
  ],
  choice: (option, value, change, costOf) =>
    option.steps
      ? choiceOrCycle(option, value, change, costOf)
      : menu(option.label, option.choices ?? {}, value, change),
  number: (option, value, change) =>
    h("label.field", {}, option.label, numberInput(option, value, change)),
  values: cardValues,
};

/** @param {Parameters<Field>} given */
export const optionField = (...given) => h("fieldset.option", {}, FIELDS[given[0].kind](...given));
