// A finished deal, card by card, with the coach's verdict on each choice of one seat.

import { get, goToTable, tablePath } from "../api.js";
import { arranged, chip } from "../cards.js";
import { heldCards, line, passLines, trickCards } from "../coach/board.js";
import { verdictNote, working } from "../coach/figures.js";
import { pointsGraph } from "../coach/graph.js";
import { button, menu, primaryButton, toggle } from "../controls.js";
import { fill, h, topDialog } from "../dom.js";
import { does, nameOf } from "../names.js";
import { dealLabels } from "../review.js";
import { setPaperPage } from "../shell.js";
import { pathOf } from "../summaries.js";

/** @param {ReplayStep} step */
const isMistake = ({ verdict }) => Boolean(verdict?.loss);

class Replay {
  #at = 0;
  #isOpen = false;
  #graph = h("div");
  #position = h("div.replayed");
  #comment = h("div", { "aria-live": "polite" });
  #seats = h("dl.lines");
  #slider = h("input", { type: "range", "aria-label": "Step", min: 0 });
  #playOn = button("Play on from here", () => goToTable(`${this.path}/${this.#at}`));

  /**
   * @param {Results} table
   * @param {string} path of the replay, on the server
   * @param {ReplayStep[]} steps
   */
  constructor(table, path, steps) {
    this.table = table;
    this.path = path;
    this.steps = steps;
    this.#slider.max = String(steps.length - 1);
    this.#slider.oninput = () => this.#go(this.#slider.valueAsNumber);
    addEventListener("keydown", (event) => this.#pressKey(event));
    this.#go(0);
  }

  get content() {
    const next = primaryButton("Next", () => this.#go(this.#at + 1));
    const mistake = button("Next mistake", () => this.#seek(isMistake));
    mistake.disabled = !this.steps.some(isMistake);
    return [
      h(
        "div.timeline",
        {},
        h("p.quiet", {}, "Points to expect. A red dot is a mistake."),
        this.#graph,
        this.#slider,
      ),
      h(
        "div.actions.steps",
        {},
        button("Back", () => this.#go(this.#at - 1)),
        next,
        mistake,
      ),
      this.#position,
      this.#comment,
      this.#seats,
      toggle("Show all hands", false, (isOpen) => {
        this.#isOpen = isOpen;
        this.#go(this.#at);
      }),
      h("div.actions", {}, this.#playOn),
      h("p.quiet.keys", {}, "Keys: ← and → step, N is the next choice, M the next mistake."),
    ];
  }

  /** @param {(step: ReplayStep) => unknown} isWanted */
  #seek(isWanted) {
    const found = this.steps.flatMap((step, at) => (isWanted(step) ? [at] : []));
    this.#go(found.find((at) => at > this.#at) ?? found[0] ?? this.#at);
  }

  /** @param {number} wanted */
  #go(wanted) {
    const at = (this.#at = Math.max(0, Math.min(wanted, this.steps.length - 1)));
    const { verdict } = this.steps[at];
    this.#slider.value = String(at);
    this.#playOn.disabled = at === this.steps.length - 1;
    fill(
      this.#graph,
      pointsGraph(this.steps, at, (step) => this.#go(step)),
    );
    this.#draw(this.steps[at]);
    fill(this.#comment, h("h2", {}, this.#nextMove()), verdict && verdictNote(verdict));
  }

  /** @param {ReplayStep} step */
  #draw({ position, hands, verdict }) {
    const { plays, seat, points } = position;
    /** @param {number} other */
    const name = (other) => nameOf(this.table, other);
    const seats = hands.map((hand, other) =>
      line(
        `${name(other)} (${points[other]})`,
        this.#isOpen || other === seat ? arranged(hand).map(chip) : "hidden",
      ),
    );
    const mistake = verdict?.loss ? [verdict.chosen.cards, verdict.best.cards] : [];
    const trick = plays.slice(-(plays.length % hands.length || hands.length));
    fill(
      this.#position,
      position.ask !== "pass" && trickCards(trick, name),
      heldCards(position.hand, ...mistake),
    );
    fill(this.#seats, seats, passLines(position, name));
  }

  #nextMove() {
    const { position, hands } = this.steps[this.#at];
    const after = this.steps[this.#at + 1]?.position;
    if (!after) return "The deal is over";
    if (position.ask === "pass")
      return [`${nameOf(this.table, position.seat)} passed `, after.passed.map(chip)];
    const [seat, code] = after.plays[position.plays.length];
    const trick = Math.floor(position.plays.length / hands.length) + 1;
    return [`Trick ${trick}: ${does(this.table, [seat], "play")} `, chip(code)];
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const isTaken = /** @type {Element} */ (event.target).matches("select, [type=range]");
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken || topDialog()) return;
    /** @type {Record<string, () => void>} */
    const keys = {
      arrowleft: () => this.#go(this.#at - 1),
      arrowright: () => this.#go(this.#at + 1),
      n: () => this.#seek(({ verdict }) => verdict),
      m: () => this.#seek(isMistake),
    };
    keys[event.key.toLowerCase()]?.();
  }
}

export async function show() {
  /** @type {Results} */
  const table = await get(`${tablePath()}/deals`);
  const query = new URLSearchParams(location.search);
  const deal = String(Number(query.get("deal") ?? table.sheet.length));
  const own = table.own_deals.find(({ number }) => number === Number(deal));
  const seat = String(Number(query.get("seat") ?? own?.seat ?? table.seat));
  /** @param {Record<string, string>} change */
  const open = (change) => (location.search = `${new URLSearchParams({ deal, seat, ...change })}`);
  table.seat = own?.seat ?? null; // Only a seat that we played is “You”.
  const seats = Object.fromEntries(table.seats.map((_, at) => [at, nameOf(table, at)]));
  const body = h("div.coach", {}, working("The coach is going through the deal…"));
  setPaperPage(
    "Replay",
    body,
    menu("Deal", dealLabels(table), deal, (chosen) => open({ deal: chosen })),
    menu("Seat", seats, seat, (chosen) => open({ seat: chosen })),
    table.code && h("div.actions", {}, h("a.button", { href: pathOf(table) }, "Go to the table")),
  );
  const path = `${tablePath()}/deals/${deal}/replay/${seat}`;
  fill(body, new Replay(table, path, await get(path)).content);
}
