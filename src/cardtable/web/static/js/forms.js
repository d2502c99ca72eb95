// Small dialogs: one that asks before something is done, and one that asks for a name.

/** @import {Content} from "./dom.js" */

import { post } from "./api.js";
import { button, nameField, primaryButton } from "./controls.js";
import { h } from "./dom.js";
import { dialog } from "./notices.js";

/**
 * Do `act` if the person presses the button `verb`. The dialog stays if that fails.
 * @type {(title: string, warning: Content, verb: string, act: () => unknown) => void}
 */
export function confirm(title, warning, verb, act) {
  const go = primaryButton(verb, async () => {
    await act();
    opened.close();
  });
  const cancel = button("Cancel", () => opened.close());
  const opened = dialog(title, h("div", {}, warning), h("div.actions", {}, cancel, go));
}

/**
 * A form with a name in it. `submit` is also given the value of the button that was pressed.
 * @param {string} name
 * @param {(name: string, button?: string) => unknown} submit
 * @param {Content[]} content
 */
export function nameForm(name, submit, ...content) {
  const form = h("form", {}, nameField(name), content);
  form.onsubmit = (event) => {
    event.preventDefault();
    const pressed = /** @type {HTMLButtonElement | null} */ (event.submitter);
    return submit(String(new FormData(form).get("name")), pressed?.value);
  };
  return form;
}

/**
 * Have the person give the name that the server will know them by.
 * @type {(audience: string, done: () => unknown) => void}
 */
export function askForName(audience, done) {
  /** @param {string} name */
  const submit = async (name) => {
    await post("/api/account", { name });
    opened.close();
    await done();
  };
  const save = h("div.actions", {}, submitButton("Save"));
  const opened = dialog("Add your name", h("p", {}, audience), nameForm("", submit, save));
}

/** @type {(label: string, value?: number) => HTMLButtonElement} */
export const submitButton = (label, value) => h("button.button.primary", { value }, label);
