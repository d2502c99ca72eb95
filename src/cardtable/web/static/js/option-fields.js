// A form field for each kind of option. The server says which options there are.

/** @import {Content} from "./dom.js" */

import { cardName, chip, PACK } from "./cards.js";
import { iconButton, menu, toggle } from "./controls.js";
import { fill, h } from "./dom.js";

/**
 * `change` is given each new value, and undefined to go back to the preset's.
 * @typedef {(option: RuleOption, value: any, change: (value: unknown) => void) => Content} Field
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
function cardValues(option, given, change) {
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
  const adder = menu(option.label, { "": "Add a card…", ...cards }, "", (code) => {
    /** @type {HTMLSelectElement} */ (adder.querySelector("select")).value = "";
    values[code] ??= 1;
    fill(rows, Object.keys(values).map(row));
    rows.children[Object.keys(values).indexOf(code)].querySelector("input")?.select();
    report();
  });
  return [adder, fill(rows, Object.keys(values).map(row))];
}

/** @type {Record<RuleOption["kind"], Field>} */
const FIELDS = {
  switch: ({ label, help }, value, change) => [
    toggle(label, value, change),
    !help.startsWith(label) && h("p.quiet", {}, help),
  ],
  choice: ({ label, choices }, value, change) => menu(label, choices ?? {}, value, change),
  number: (option, value, change) =>
    h("label.field", {}, option.label, numberInput(option, value, change)),
  values: cardValues,
};

/** @type {(option: RuleOption, value: unknown, change: (value: unknown) => void) => HTMLFieldSetElement} */
export const optionField = (option, value, change) =>
  h("fieldset.option", {}, FIELDS[option.kind](option, value, change));
