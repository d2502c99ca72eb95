// Buttons and form fields that several pages use.

/** @import {Content} from "./dom.js" */

import { capitalised, drawing, h } from "./dom.js";

const ICONS = {
  home: "M3 11l9-8 9 8M5 9.5V20h5v-6h4v6h5V9.5",
  close: "M6 6l12 12M18 6L6 18",
  tick: "M5 13l5 5 9-11",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  scores: "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
  rules: "M12 21a9 9 0 1 1 0-18a9 9 0 0 1 0 18M9.5 9.5c0-3.5 5-3.5 5 0c0 2-2.5 2-2.5 4M12 17v.1",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  react: "M4 4h16v12H11l-5 4v-4H4zM8.5 10v.1M12 10v.1M15.5 10v.1",
  bot: "M5 9h14v10H5zM12 9V4M9 13v2M15 13v2",
  players:
    "M9 11a3.5 3.5 0 1 1 0-7a3.5 3.5 0 0 1 0 7M2 20c0-8 14-8 14 0M16 4.5a3.3 3.3 0 0 1 0 6.4M18.5 14.5c2 .8 3.5 2.5 3.5 5.5",
  last: "M9 4h11v15H9zM6 6.5L2.5 8l4.5 13 3-1",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export const icon = (name) => drawing("0 0 24 24", `<path d="${ICONS[name]}"/>`, "icon");

/** @type {(name: IconName, label: string, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h(
    "button.icon-button",
    { type: "button", "aria-label": label, title: label, onclick },
    icon(name),
  );

/** @type {(label: Content, onclick: (event: MouseEvent) => unknown) => HTMLButtonElement} */
export const button = (label, onclick) => h("button.button", { type: "button", onclick }, label);

/** @type {typeof button} */
export const primaryButton = (label, onclick) =>
  h("button.button.primary", { type: "button", onclick }, label);

/**
 * A row of radio buttons.
 * @template {string | number} Value
 * @param {string} legend
 * @param {Value[]} values
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
export function choices(legend, values, chosen, choose, labels = values.map(String)) {
  /** @type {(value: Value, at: number) => HTMLElement} */
  const option = (value, at) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: legend,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      h("span", {}, capitalised(labels[at])),
    );
  return h("fieldset.choices", {}, h("legend", {}, legend), h("div", {}, values.map(option)));
}

/** @type {(label: Content, checked: boolean, change: (checked: boolean) => unknown) => HTMLElement} */
export function toggle(label, checked, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.onchange = () => change(input.checked);
  return h("label.field", {}, label, input);
}

/**
 * A drop-down list.
 * @param {string} label
 * @param {Record<string, string>} labels by value
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function menu(label, labels, chosen, choose) {
  const options = Object.entries(labels).map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const select = h("select", { "aria-label": label }, options);
  select.onchange = () => choose(select.value);
  return h("label.field", {}, label, select);
}

/** @param {string} value */
export const nameField = (value) =>
  h(
    "label.stacked",
    {},
    "Your name",
    h("input", {
      name: "name",
      value,
      required: true,
      maxlength: 20,
      autocomplete: "nickname",
      autofocus: true,
    }),
  );
