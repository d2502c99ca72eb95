// The dialog in which a match is set up. It knows no rule: the server gives the table of options,
// and says whether a choice of them will do.

import { get, post } from "./api.js";
import { button, choices, menu, primaryButton } from "./controls.js";
import { fill, h, listed, sentence } from "./dom.js";
import { dialog, toast } from "./notices.js";
import { numberInput, optionField } from "./option-fields.js";
import { RuleSets } from "./rule-sets.js";
import { rulesInForce, rulesTitle } from "./rules-text.js";

const DONE = "done";

/** The rules that a game has, or the server's refusal. @type {(game: Game) => Promise<Rules>} */
const rulesOf = ({ players, preset, changes }) => post("/api/rules", { players, preset, changes });

/** A game in one line. @param {Game} game */
export const describeGame = (game) =>
  rulesOf(game).then(
    ({ name, length }) =>
      `${game.players} players · ${game.level} bots · ${rulesTitle(name)} · ${length}`,
    (error) => sentence(error.message),
  );

/**
 * @param {Game} game
 * @param {(game: Game) => unknown} done is given the game at Done, if the server accepts it
 */
export async function openGameOptions(game, done) {
  return new GameOptions(await get("/api/rules"), game, done);
}

class GameOptions {
  #game;
  /** The server's word on the last change: a refusal, or nothing. */
  #verdict = Promise.resolve("");
  /** Those of the last rules that it accepted. @type {Rules["marked_values"]} */
  #values = {};
  /** @type {Map<RuleOption, HTMLFieldSetElement>} */
  #fields = new Map();

  #main = h("div");
  #changed = h("p.changed");
  #more = h("div");
  #inForce = h("div");
  #refusal = h("p.refusal", { role: "alert" });

  /**
   * @param {SetupChoices} form
   * @param {Game} game
   * @param {(game: Game) => unknown} done
   */
  constructor(form, game, done) {
    this.form = form;
    this.#game = game;
    /** A refusal is asked about again: it may be that the server did not answer. */
    const current = async () =>
      (await this.#verdict) && (await this.#check()) ? null : this.#game;
    const finish = async () => {
      const chosen = await current();
      if (!chosen || !opened.open) return;
      opened.close(DONE);
      if (chosen !== game) done(chosen);
    };
    const sets = new RuleSets((rules) => this.#load({ ...this.#game, ...rules }));
    const opened = dialog(
      "Your game",
      sets.list,
      this.#main,
      this.#changed,
      h("details", {}, h("summary", {}, "More rules"), this.#more, sets.saveForm(current)),
      h("details", {}, h("summary", {}, "These rules in words"), this.#inForce),
      h("div.actions", {}, this.#refusal, primaryButton("Done", finish)),
    );
    opened.addEventListener("close", async () => {
      if (opened.returnValue !== DONE && this.#game !== game)
        toast(`nothing was changed: ${(await this.#verdict) || "Done keeps a change"}`);
    });
    this.#load(game);
  }

  get #preset() {
    const { presets } = this.form;
    return presets.find(({ name }) => name === this.#game.preset) ?? presets[0];
  }

  /** A preset that has another than the last one brings it along. */
  get #usualLength() {
    return Object.keys(this.form.lengths)
      .map((key) => this.#preset.rules[key])
      .join();
  }

  /** The changes that leave the length to the preset. */
  get #noLength() {
    return Object.fromEntries(Object.keys(this.form.lengths).map((key) => [key, undefined]));
  }

  /** @param {string} key */
  #value(key) {
    return this.#game.changes[key] ?? this.#preset.rules[key];
  }

  /** Fill in every field from `game`. @param {Game} game */
  #load(game) {
    this.#game = game;
    const { form } = this;
    const names = form.presets.map(({ name }) => name);
    const labels = form.presets.map(({ label }) => label);
    const about = h("p.quiet", {}, this.#preset.help);
    const length = h("div", {}, this.#lengthField());
    /** @param {string} preset */
    const setPreset = (preset) => {
      const usual = this.#usualLength;
      this.#game = { ...this.#game, preset };
      if (this.#usualLength !== usual) this.#change(this.#noLength);
      fill(about, this.#preset.help);
      fill(length, this.#lengthField());
      this.#drawMore();
    };
    fill(
      this.#main,
      h("div.presets", {}, choices("Rules", names, game.preset, setPreset, labels), about),
      choices("Players", form.players, game.players, (players) => this.#set({ players })),
      game.level && choices("Bots", form.levels, game.level, (level) => this.#set({ level })),
      length,
    );
    this.#drawMore();
  }

  /** The options that can end a match share one field, since only one of them may be set. */
  #lengthField() {
    const { options, lengths } = this.form;
    const ways = options.filter(({ key }) => key in lengths);
    const unset = this.#noLength;
    const number = h("div");
    /** @type {(way: RuleOption, value: any) => void} */
    const drawNumber = (way, value) => {
      const input = numberInput(way, value, (typed) =>
        this.#change({ ...unset, [way.key]: typed ?? 0 }),
      );
      fill(number, input);
    };
    const chosen = ways.find(({ key }) => this.#game.changes[key] != null) ?? ways[0];
    drawNumber(chosen, this.#value(chosen.key));
    const labels = Object.fromEntries(ways.map(({ key, label }) => [key, label]));
    const field = menu("Length", labels, chosen.key, (key) => {
      this.#change({ ...unset, [key]: this.#preset.rules[key] ?? lengths[key] });
      drawNumber(ways.find((way) => way.key === key) ?? chosen, this.#value(key));
    });
    return h("div.field-pair", {}, field, number);
  }

  #drawMore() {
    const { options, lengths } = this.form;
    /** @param {Code} code */
    const costOf = (code) => this.#values[code] ?? this.form.usual_values[code] ?? 0;
    this.#fields.clear();
    for (const option of options.filter(({ key }) => !(key in lengths))) {
      const { key, kind } = option;
      const value = kind === "values" ? this.#game.changes[key] : this.#value(key);
      this.#fields.set(
        option,
        optionField(option, value, (to) => this.#change({ [key]: to }), costOf),
      );
    }
    fill(this.#more, [...this.#fields.values()]);
    this.#check();
  }

  /** @param {Game["changes"]} given */
  #change(given) {
    const changes = Object.entries({ ...this.#game.changes, ...given }).filter(
      ([key, value]) => value != null && value !== this.#preset.rules[key],
    );
    this.#set({ changes: Object.fromEntries(changes) });
  }

  /** @param {Partial<Game>} parts */
  #set(parts) {
    this.#game = { ...this.#game, ...parts };
    this.#check();
  }

  /** Show what differs from the preset, and what the server makes of it all. */
  #check() {
    const game = this.#game;
    const changed = [...this.#fields.keys()].filter(
      ({ key }) => this.#value(key) !== this.#preset.rules[key],
    );
    const reset = button("Reset", () => this.#load({ ...this.#game, changes: {} }));
    const list = listed(changed.map(({ label }) => `“${label}”`));
    fill(this.#changed, changed.length > 0 && [`You have changed ${list}.`, reset]);

    /** @type {(rules: Rules | null, refusal: string) => string} */
    const show = (rules, refusal) => {
      if (game !== this.#game) return refusal;
      fill(this.#refusal, refusal && sentence(refusal));
      this.#values = rules?.marked_values ?? this.#values;
      fill(this.#inForce, rules && rulesInForce(rules));
      for (const [option, field] of this.#fields)
        field.disabled = !changed.includes(option) && Boolean(rules?.unused.includes(option.key));
      return refusal;
    };
    this.#verdict = rulesOf(game).then(
      (rules) => show(rules, ""),
      (error) => show(null, error.message),
    );
    return this.#verdict;
  }
}
