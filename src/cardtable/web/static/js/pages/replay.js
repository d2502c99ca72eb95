// The analysis board: a finished deal, card by card, with the coach's verdicts on one seat.

import { get, goToTable, post, tablePath } from "../api.js";
import { arranged, chip } from "../cards.js";
import { line, passLines, tricksTable } from "../coach/board.js";
import { verdictNote, working } from "../coach/figures.js";
import { pointsGraph } from "../coach/graph.js";
import { StillTable } from "../coach/still-table.js";
import { WhyNot } from "../coach/why-not.js";
import { button, menu, primaryButton, toggle } from "../controls.js";
import { fill, h, topDialog } from "../dom.js";
import { does, nameOf } from "../names.js";
import { dealLabels } from "../review.js";
import { navigation, setPage, showProblem } from "../shell.js";
import { pathOf, stepAddress } from "../summaries.js";

/** @param {ReplayStep} step */
const isMistake = ({ verdict }) => Boolean(verdict?.loss);

class Replay {
  at = 0;
  /** Of the replay, on the server. */
  path = "";
  /** @type {ReplayStep[]} */
  steps = [];
  #still = new StillTable((code) => this.#whyNot?.ask([code]));
  /** @type {WhyNot | null} */
  #whyNot = null;
  #graph = h("div");
  #comment = h("div.comment", { "aria-live": "polite" });
  #known = h("div.known");
  #hands = h("dl.lines", { hidden: true });
  #slider = h("input", { type: "range", "aria-label": "Step", min: 0 });
  #playOn = button("Play on from here", () => goToTable(`${this.path}/${this.at}`));
  #nextMistake = button("Next mistake", () => this.#seek(isMistake));

  /** @param {Results} table */
  constructor(table) {
    this.table = table;
    this.#slider.oninput = () => this.#go(this.#slider.valueAsNumber);
    addEventListener("keydown", (event) => this.#pressKey(event));
  }

  /** Until another deal, or another seat's verdicts, have come. */
  wait() {
    [this.steps, this.#whyNot] = [[], null];
    this.#playOn.disabled = true;
    fill(this.#comment, working("The coach is going through the deal…"));
    for (const each of [this.#graph, this.#known]) fill(each);
  }

  /** @type {(table: Results, path: string, steps: ReplayStep[], at: number) => void} */
  open(table, path, steps, at) {
    Object.assign(this, { table, path, steps });
    this.#slider.max = String(steps.length - 1);
    this.#nextMistake.disabled = !steps.some(isMistake);
    this.#go(at);
  }

  /** @param {HTMLElement} menus */
  layOut(menus) {
    const back = button("Back", () => this.#go(this.at - 1));
    const next = primaryButton("Next", () => this.#go(this.at + 1));
    const legend = h("p.quiet", {}, "Points to expect. A red dot is a mistake.");
    const keys = h(
      "p.quiet.keys",
      {},
      "Keys: ← and → step, N is the next choice, M the next mistake.",
    );
    const { code } = this.table;
    const leave = code && h("a.button", { href: pathOf({ code }) }, "Go to the table");
    const open = toggle("Show all hands", false, (isOpen) => (this.#hands.hidden = !isOpen));
    return h(
      "div.analysis",
      {},
      this.#still.element,
      h(
        "section.paper.coach",
        { "aria-label": "The coach" },
        menus,
        h("div.timeline", {}, legend, this.#graph, this.#slider),
        h("div.actions.steps", {}, back, next, this.#nextMistake),
        h("div.notes", { tabindex: 0 }, this.#comment, this.#known),
      ),
      h(
        "section.paper.hands",
        { "aria-label": "More" },
        h("div", {}, open, this.#playOn, leave, keys),
        this.#hands,
      ),
    );
  }

  /** @param {(step: ReplayStep) => unknown} isWanted */
  #seek(isWanted) {
    const found = this.steps.flatMap((step, at) => (isWanted(step) ? [at] : []));
    this.#go(found.find((at) => at > this.at) ?? found[0] ?? this.at);
  }

  /** @param {number} wanted */
  #go(wanted) {
    const { steps, table } = this;
    if (!steps.length) return;
    const at = (this.at = Math.max(0, Math.min(wanted, steps.length - 1)));
    const { position, verdict } = steps[at];
    const after = steps[at + 1] ?? steps[at];
    /** @param {number} seat */
    const name = (seat) => nameOf(table, seat);
    this.#slider.value = String(at);
    this.#playOn.disabled = at === steps.length - 1;
    this.#still.show(table, steps[at], after.position);
    this.#whyNot =
      verdict && new WhyNot(table, (cards) => post(`${this.path}/${at}/why-not`, { cards }));
    fill(
      this.#graph,
      pointsGraph(steps, at, (step) => this.#go(step)),
    );
    fill(
      this.#comment,
      h("h2", {}, this.#move()),
      verdict && verdictNote(verdict, table, this.#whyNot),
    );
    fill(this.#known, h("dl.lines", {}, passLines(position, name)), tricksTable(position, name));
    const { hands } = position.ask === "pass" ? steps[at] : after;
    fill(
      this.#hands,
      hands.map(
        (hand, seat) => seat !== position.seat && line(name(seat), arranged(hand).map(chip)),
      ),
    );
    history.replaceState(null, "", stepAddress(table, position));
  }

  #move() {
    const { position, hands } = this.steps[this.at];
    const after = this.steps[this.at + 1]?.position;
    if (!after) return "The deal is over";
    if (position.ask === "pass")
      return [`${nameOf(this.table, position.seat)} passed `, after.passed.map(chip)];
    const [seat, code] = after.plays[position.plays.length];
    const verb = position.plays.length % hands.length ? "play" : "lead";
    return [`Trick ${position.tricks.length + 1}: ${does(this.table, [seat], verb)} `, chip(code)];
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const isTaken = /** @type {Element} */ (event.target).matches("select");
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken || topDialog()) return;
    /** @type {Record<string, () => void>} */
    const keys = {
      arrowleft: () => this.#go(this.at - 1),
      arrowright: () => this.#go(this.at + 1),
      n: () => this.#seek(({ verdict }) => verdict),
      m: () => this.#seek(isMistake),
    };
    const key = event.key.toLowerCase();
    if (!(key in keys)) return;
    event.preventDefault(); // Or the slider would take a step of its own.
    keys[key]();
  }
}

export async function show() {
  const query = new URLSearchParams(location.search);
  /** @param {string} key */
  const asked = (key) => (/^\d+$/.test(query.get(key) ?? "") ? Number(query.get(key)) : null);
  /** @type {Results} */
  const results = await get(`${tablePath()}/deals`);
  let deal = asked("deal") ?? results.sheet.length;
  /** Only a seat that we played is “You”. */
  const ownSeat = () => results.own_deals.find(({ number }) => number === deal)?.seat ?? null;
  let seat = asked("seat") ?? ownSeat() ?? results.seat;
  let loading = new AbortController();
  const replay = new Replay(results);

  /** @param {number} step */
  async function open(step) {
    loading.abort();
    const { signal } = (loading = new AbortController());
    const path = `${tablePath()}/deals/${deal}/replay/${seat}`;
    replay.wait();
    const steps = await get(path, signal).catch((error) => signal.aborted || Promise.reject(error));
    if (!signal.aborted) replay.open({ ...results, seat: ownSeat() }, path, steps, step);
  }

  const seats = Object.fromEntries(results.seats.map((_, at) => [at, nameOf(results, at)]));
  const menus = h(
    "div.menus",
    {},
    h("h1", {}, "Replay"),
    menu("Deal", dealLabels(results), String(deal), (to) => {
      deal = Number(to);
      open(0).catch(({ message }) => showProblem(message));
    }),
    menu("Seat", seats, String(seat), (to) => {
      seat = Number(to);
      open(replay.at).catch(({ message }) => showProblem(message));
    }),
  );
  setPage("Replay", navigation(), replay.layOut(menus));
  await open(asked("step") ?? 0);
}
