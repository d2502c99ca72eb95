// A game of War, which the server has played and this page turns over.

import { post } from "../api.js";
import { cardName } from "../cards.js";
import { button, choices, menu, primaryButton } from "../controls.js";
import { count, fill, h, sleep } from "../dom.js";
import { announce, dialog } from "../notices.js";
import { portraitOf } from "../names.js";
import { moveMs, paced, preferences, remember } from "../preferences.js";
import { navigation, setPage } from "../shell.js";
import { Sprites } from "../sprites.js";

const NAMES = ["You", "Wren"];
const PICKUPS = {
  "winner-first": "Winner's cards first",
  "loser-first": "Loser's cards first",
  "seat-order": "Your cards first",
  shuffled: "Shuffled",
  reshuffle: "To a side pile",
};
const LOOK_MS = 700;
const SHORTEST_LOOK_MS = 60;
const CARDS_A_LAYER = 4;

const takes = (player) => `${NAMES[player]} ${player ? "takes" : "take"}`;

function ending({ outcome, rounds, wars, cycle_length }) {
  if (outcome === "endless")
    return `This game never ends: it repeats every ${count(cycle_length, "round")}.`;
  const verdict = {
    player1: "You win",
    player2: "Wren wins",
    draw: "A draw",
    unfinished: "Still no winner",
  }[outcome];
  return `${verdict} after ${count(rounds, "round")} and ${count(wars, "war")}.`;
}

class WarTable {
  #game;
  #played = 0;
  #laid = 0;
  #isBusy = false;
  /** @type {symbol | null} */
  #watching = null;
  #layer = h("div.sprites");
  #sprites = new Sprites(this.#layer);
  #status = h("p.war-status", { role: "status" });
  #sizes = [h("b"), h("b")];
  #flip = primaryButton("Flip", () => this.#playRound());
  #watch = button("Watch", () => this.#toggleWatching());

  constructor() {
    const side = (player) =>
      h("div.war-side", {}, portraitOf(player), h("span", {}, NAMES[player]), this.#sizes[player]);
    const more = [
      button("To the end", () => this.#finish()),
      button("New game", () => this.#openOptions()),
    ];
    this.element = h(
      "main.war",
      {},
      h("h1.unseen", {}, "War"),
      side(1),
      h("div.war-field", { onclick: () => this.#playRound() }, this.#layer, this.#status),
      side(0),
      h("div.actions", {}, this.#flip, this.#watch, more),
    );
    new ResizeObserver(() => this.#game && this.#draw()).observe(this.#layer);
  }

  async deal() {
    this.#game = await post("/api/war", preferences.war);
    this.#goTo(0, "The higher card takes both.");
  }

  get #isOver() {
    return this.#played === this.#game.rounds.length;
  }

  #goTo(played, text) {
    [this.#played, this.#laid] = [played, 0];
    if (this.#isOver) this.#setWatching(false);
    this.#flip.disabled = this.#watch.disabled = this.#isOver;
    fill(this.#status, this.#isOver ? ending(this.#game.result) : text);
    this.#draw();
  }

  #finish() {
    this.#goTo(this.#game.rounds.length);
  }

  /** Lay the next round's cards. They stay for a look, until the round after sweeps them up. */
  async #playRound() {
    if (this.#isBusy || this.#isOver) return;
    if (this.#laid) this.#goTo(this.#played + 1, "");
    if (this.#isOver) return;
    const round = this.#game.rounds[this.#played];
    const isCurrent = () => round === this.#game.rounds[this.#played];
    this.#isBusy = true;
    for (const [at, isFaceUp] of round.face_up.entries()) {
      if (at > 0) await sleep(round.face_up[at - 1] ? paced(LOOK_MS) : moveMs());
      if (!isCurrent()) break;
      this.#laid = at + 1;
      this.#draw();
      if (isFaceUp) announce(round.laid.map((cards) => cardName(cards[at])).join(" against "));
      if (at < round.face_up.length - 1) fill(this.#status, h("strong", {}, "War!"));
    }
    const result =
      round.winner === null
        ? "both run out"
        : `${takes(round.winner)} ${round.laid.flat().length} cards`;
    if (isCurrent()) fill(this.#status, `Round ${round.number}: ${result}`);
    this.#isBusy = false;
  }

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

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#layer;
    const cardWidth = Math.min(width / 3.9, height / 3.5, 170);
    this.#layer.style.setProperty("--card-width", `${cardWidth}px`);
    const row = (player) => height / 2 + (player ? -1 : 1) * (0.7 * cardWidth + 28);
    const pile = (player, depth = 0) => ({
      x: width / 2 - 1.15 * cardWidth - depth,
      y: row(player) - depth,
    });
    const round = this.#game.rounds[this.#played];
    const sizes = this.#game.rounds[this.#played - 1]?.sizes ?? this.#game.sizes;
    const step = Math.min(
      0.34 * cardWidth,
      (width / 2 - 0.7 * cardWidth) / Math.max(1, this.#laid - 1),
    );
    const side = (size, player) => {
      fill(this.#sizes[player], count(size, "card"));
      const layers = Array.from(
        { length: Math.ceil((size - this.#laid) / CARDS_A_LAYER) },
        (_, z) => ({ key: `${player}:${z}`, at: pile(player, z), z }),
      );
      const laid = (round?.laid[player].slice(0, this.#laid) ?? []).map((code, at) => ({
        key: `${round.number}:${code}`,
        code: round.face_up[at] ? code : null,
        at: { x: width / 2 + 0.1 * cardWidth + at * step, y: row(player) },
        from: pile(player),
        to: pile(round.winner ?? player),
        z: 20 + at,
        classes: [round.winner === player && at === round.face_up.length - 1 && "winning"],
      }));
      return [...layers, ...laid];
    };
    this.#sprites.show(sizes.flatMap(side));
  }

  #openOptions() {
    const { down, pickup, aces } = preferences.war;
    const set = (key) => (value) => remember({ war: { ...preferences.war, [key]: value } });
    const deal = () => {
      opened.close();
      this.#setWatching(false);
      return this.deal();
    };
    const opened = dialog(
      "A new game of War",
      choices("Cards face down in a war", [0, 1, 2, 3], down, set("down")),
      choices("Aces", ["high", "low"], aces, set("aces")),
      menu("Won cards go back", PICKUPS, pickup, set("pickup")),
      h("div.actions", {}, primaryButton("Deal", deal)),
    );
  }
}

export async function show() {
  const table = new WarTable();
  setPage("War", navigation(), table.element);
  await table.deal();
}
