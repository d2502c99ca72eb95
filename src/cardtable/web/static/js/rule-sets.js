// The sets of rules that a person keeps under names of their own.

import { get, post, remove } from "./api.js";
import { button, iconButton } from "./controls.js";
import { fill, h } from "./dom.js";
import { confirm } from "./forms.js";
import { toast } from "./notices.js";
import { preferences, remember } from "./preferences.js";

const PATH = "/api/rule-sets";
const MAX_NAME_LENGTH = 30;
const NAME_TAKEN = 409;

export class RuleSets {
  list = h("div.saved");
  #choose;

  /** @param {(rules: Setup) => void} choose */
  constructor(choose) {
    this.#choose = choose;
    handOverOldSets()
      .then(() => get(PATH))
      .then((sets) => this.#draw(sets));
  }

  /** @param {() => Promise<Setup | null>} current gives nothing while the rules will not do */
  saveForm(current) {
    const field = h("input", {
      required: true,
      pattern: ".*\\S.*",
      maxlength: MAX_NAME_LENGTH,
      placeholder: "A name for these rules",
      "aria-label": "A name for these rules",
    });
    const form = h("form.save", {}, field, h("button.button", {}, "Save"));
    form.onsubmit = async (event) => {
      event.preventDefault();
      const [name, rules] = [field.value.trim(), await current()];
      /** @param {string} if_taken */
      const save = async (if_taken) => {
        this.#draw(await post(PATH, { name, rules, if_taken }));
        toast(`saved as “${name}”, at the top of this list`);
        form.reset();
      };
      if (rules)
        await save("refuse").catch((error) => {
          if (error.cause !== NAME_TAKEN) throw error;
          const warning = h("p", {}, "You have other rules under this name.");
          confirm(`Replace “${name}”?`, warning, "Replace", () => save("replace"));
        });
    };
    return form;
  }

  /** @param {[string, Setup][]} sets */
  #draw(sets) {
    /** @param {string} name */
    const askToForget = (name) =>
      confirm(`Forget “${name}”?`, h("p", {}, "It goes from all your devices."), "Forget", () =>
        remove(PATH, { name }).then((rest) => this.#draw(rest)),
      );
    const entries = sets.map(([name, rules]) =>
      h(
        "span",
        {},
        button(name, () => this.#choose(rules)),
        iconButton("close", `Forget ${name}`, () => askToForget(name)),
      ),
    );
    fill(this.list, sets.length > 0 && [h("b", {}, "Your own"), entries]);
  }
}

/** Release 1.1.0 kept the sets in the browser. One that the server cannot take now stays there. */
async function handOverOldSets() {
  for (const [name, rules] of Object.entries(preferences.ownRules)) {
    const isKept = await post(PATH, { name, rules, if_taken: "keep both" }).catch(() => false);
    const rest = Object.entries(preferences.ownRules).filter(([other]) => other !== name);
    if (isKept) remember({ ownRules: Object.fromEntries(rest) });
  }
}
