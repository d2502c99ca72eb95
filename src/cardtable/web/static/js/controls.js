// Buttons and form fields that several pages use.

import { capitalised, drawing, h } from "./dom.js";

const ICONS = {
  home: "M3 11l9-8 9 8M5 9.5V20h5v-6h4v6h5V9.5",
  close: "M6 6l12 12M18 6L6 18",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  scores: "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
  rules: "M12 21a9 9 0 1 1 0-18a9 9 0 0 1 0 18M9.5 9.5c0-3.5 5-3.5 5 0c0 2-2.5 2-2.5 4M12 17v.1",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  last: "M9 4h11v15H9zM6 6.5L2.5 8l4.5 13 3-1",
};

export const icon = (name) => drawing("0 0 24 24", `<path d="${ICONS[name]}"/>`, "icon");

export const iconButton = (name, label, onclick) =>
  h(
    "button.icon-button",
    { type: "button", "aria-label": label, title: label, onclick },
    icon(name),
  );

export const button = (label, onclick) => h("button.button", { type: "button", onclick }, label);

export const primaryButton = (label, onclick) =>
  h("button.button.primary", { type: "button", onclick }, label);

/** A row of radio buttons. `choose` is given the value, as it stands in `values`. */
export function choices(legend, values, chosen, choose) {
  const option = (value) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: legend,
        checked: value === chosen,
        onchange: () => choose(value),
      }),
      h("span", {}, capitalised(String(value))),
    );
  return h("fieldset.choices", {}, h("legend", {}, legend), h("div", {}, values.map(option)));
}

export function toggle(label, checked, change) {
  const onchange = ({ target }) => change(target.checked);
  return h(
    "label.field",
    {},
    label,
    h("input", { type: "checkbox", role: "switch", checked, onchange }),
  );
}

/** A drop-down list of `labels`, an object by value. */
export function menu(label, labels, chosen, choose) {
  const options = Object.entries(labels).map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const onchange = ({ target }) => choose(target.value);
  return h("label.field", {}, label, h("select", { "aria-label": label, onchange }, options));
}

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
