// A game of War, which the server has played and this page turns over.

import { post } from "../api.js";
import { cardName } from "../cards.js";
import { button, choices, menu, primaryButton, toggle } from "../controls.js";
import { fill, h, sleep } from "../dom.js";
import { announce, dialog } from "../notices.js";
import { moveMs, paced, preferences, remember } from "../preferences.js";
import { navigation, setPage } from "../shell.js";
import { load, save } from "../storage.js";
import { Field } from "../war/field.js";
import { ending, optionsInForce, PICKUPS, roundResult } from "../war/words.js";

const LOOK_MS = 700;
const SHORTEST_LOOK_MS = 60;

class WarTable {
  #game;
  #played = 0;
  #isBusy = false;
  /** @type {symbol | null} */
  #watching = null;
  #field = new Field(() => this.#playRound());
  #flip = primaryButton("Flip", () => this.#playRound());
  #watch = button("Watch", () => this.#toggleWatching());
  #finish = button("To the end", () => this.#goTo(this.#game.rounds.length));

  /**
   * @param {WarGame} game
   * @param {number} played how many of its rounds have been seen
   */
  constructor(game, played) {
    this.#game = game;
    const newGame = button("New game", () => this.#openOptions());
    const table = h(
      "main.war",
      {},
      h("h1.unseen", {}, "War"),
      this.#field.elements,
      h("div.actions", {}, this.#flip, this.#watch, this.#finish, newGame),
      h("p.war-options", {}, optionsInForce(game.options)),
    );
    setPage("War", navigation(), table);
    this.#goTo(Math.min(played, game.rounds.length));
  }

  get #isOver() {
    return this.#played === this.#game.rounds.length;
  }

  /**
   * @param {number} at which round, from 0
   * @param {number} laid
   */
  #draw(at, laid) {
    const { rounds, sizes } = this.#game;
    this.#field.draw(rounds[at - 1]?.sizes ?? sizes, rounds[at], laid);
  }

  /** Show the table after round `played`, whose cards stay for a look. @param {number} played */
  #goTo(played) {
    const { rounds, result, options } = this.#game;
    const round = rounds[played - 1];
    this.#played = played;
    save("sessionStorage", "war", { options, played });
    if (this.#isOver) this.#setWatching(false);
    this.#flip.disabled = this.#watch.disabled = this.#finish.disabled = this.#isOver;
    const last = round ? roundResult(round) : "The higher card takes both.";
    fill(this.#field.status, last, this.#isOver && h("b", {}, ` ${ending(result)}`));
    this.#draw(played - 1, round?.face_up.length ?? 0);
  }

  async #playRound() {
    if (this.#isBusy || this.#isOver) return;
    this.#isBusy = true;
    const at = this.#played;
    const { face_up, laid } = this.#game.rounds[at];
    for (const [place, isFaceUp] of face_up.entries()) {
      const cards = laid.map((own) => own[Math.min(place, own.length - 1)]);
      if (isFaceUp) announce(cards.map(cardName).join(" against "));
      if (place === face_up.length - 1) this.#goTo(at + 1);
      else {
        this.#draw(at, place + 1);
        fill(this.#field.status, h("strong", {}, "War!"));
        await sleep(isFaceUp ? paced(LOOK_MS) : moveMs());
      }
      if (this.#played !== at || !this.#flip.isConnected) break;
    }
    this.#isBusy = false;
  }

  /** @param {boolean} isWatching */
  #setWatching(isWatching) {
    this.#watching = isWatching ? Symbol("this watch") : null;
    fill(this.#watch, isWatching ? "Pause" : "Watch");
  }

  async #toggleWatching() {
    this.#setWatching(!this.#watching);
    const watch = this.#watching;
    while (watch && watch === this.#watching) {
      await this.#playRound();
      await sleep(Math.max(SHORTEST_LOOK_MS, moveMs() + paced(LOOK_MS)));
    }
  }

  #openOptions() {
    this.#setWatching(false);
    const chosen = { short: "lose", ...preferences.war };
    const { down, pickup, aces, short } = chosen;
    /** @param {Partial<WarOptions>} changes */
    const set = (changes) => Object.assign(chosen, changes);
    const start = () => {
      opened.close();
      remember({ war: chosen });
      return deal(chosen, 0);
    };
    const opened = dialog(
      "A new game of War",
      choices("Cards face down in a war", [0, 1, 2, 3], down, (down) => set({ down })),
      choices("Aces", ["high", "low"], aces, (aces) => set({ aces })),
      menu("Pickup", PICKUPS, pickup, (pickup) => set({ pickup })),
      toggle("A short player fights with the last card", short !== "lose", (isOn) =>
        set({ short: isOn ? "last-card" : "lose" }),
      ),
      h("div.actions", {}, primaryButton("Deal", start)),
    );
  }
}

/** @type {(options: Partial<WarOptions>, played: number) => Promise<WarTable>} */
const deal = async (options, played) => new WarTable(await post("/api/war", options), played);

/** A reload deals the same game again, from its seed. */
export function show() {
  const { options = preferences.war, played = 0 } = load("sessionStorage", "war") ?? {};
  return deal(options, played);
}
