// A person's own mistakes and then puzzles, each asked until they get it right.

import { get, post } from "../api.js";
import { arranged, cardName, face } from "../cards.js";
import { heldCards, knowledge, seating } from "../coach/board.js";
import { verdictNote, working } from "../coach/figures.js";
import { setCoachPage } from "../coach/pages.js";
import { menu, primaryButton } from "../controls.js";
import { capitalised, fill, h } from "../dom.js";

const NONE_LEFT =
  "You have solved them all. Mistakes that the coach finds in your deals will come back here.";

const [about, body] = [h("div.coach.theme"), h("div.coach")];
const chosenTheme = () => new URLSearchParams(location.search).get("theme") ?? "";

/** @param {Drill} drill */
function ask(drill) {
  const { id, left, difficulty, position, rules } = drill;
  const size = position.ask === "pass" ? rules.pass_size : 1;
  /** @type {Code[]} */
  let picks = [];
  const cards = arranged(position.hand).map((code) => {
    const onclick = () => {
      picks = picks.includes(code) ? picks.filter((each) => each !== code) : [...picks, code];
      picks = picks.slice(-size);
      for (const each of cards) each.ariaPressed = String(picks.includes(each.value));
      send.disabled = picks.length < size;
    };
    const disabled = !position.legal.includes(code);
    const about = { "aria-label": cardName(code), "aria-pressed": "false", value: code };
    return h("button.card", { ...about, disabled, onclick }, face(code));
  });
  const wait = h("div");
  const send = primaryButton("Check", async () => {
    if (wait.hasChildNodes()) return; // A second click.
    fill(wait, working("The coach is looking…"));
    /** @type {Verdict} */
    const verdict = await post(`/api/drills/${id}`, { cards: picks }).finally(() => fill(wait));
    if (!send.isConnected) return; // Another theme was chosen meanwhile.
    const onward = primaryButton("Next", () =>
      showNext().then(() => body.querySelector("h2")?.focus()),
    );
    fill(
      body,
      h("h2", { role: "status" }, verdict.loss ? "Not yet. This one will come back." : "Right!"),
      knowledge(drill),
      heldCards(position.hand, picks, verdict.loss ? verdict.best.cards : picks),
      verdictNote(verdict, seating(drill)),
      h("div.actions", {}, onward),
    );
    onward.focus();
  });
  send.disabled = true;
  const verb = position.plays.length % position.points.length ? "Play" : "Lead";
  const task = `${position.ask === "pass" ? "Pass" : verb} ${size > 1 ? `${size} cards` : "a card"}`;
  const source = difficulty ? `${capitalised(difficulty)} puzzle` : "From your own play";
  fill(
    body,
    h("h2", { tabindex: -1 }, task, h("span.quiet", {}, ` · ${source}, ${left} to go`)),
    knowledge(drill),
    h("div.choosable", {}, cards),
    h("div.actions", {}, send),
    wait,
  );
}

/** @param {Theme[]} themes */
function offer(themes) {
  const lesson = h("p");
  const teach = () => fill(lesson, themes.find(({ name }) => name === chosenTheme())?.lesson);
  /** @param {string} theme */
  function choose(theme) {
    history.replaceState(null, "", theme ? `?theme=${theme}` : location.pathname);
    teach();
    return showNext();
  }
  const titles = Object.fromEntries(themes.map(({ name, title }) => [name, title]));
  fill(about, menu("Theme", { "": "Any", ...titles }, chosenTheme(), choose), lesson);
  teach();
}

async function showNext() {
  const query = location.search;
  /** @type {NextDrill} */
  const { drill, waiting, themes } = await get(`/api/drills${query}`);
  if (query !== location.search) return;
  if (!about.hasChildNodes()) offer(themes);
  if (drill) ask(drill);
  else fill(body, h("h2", { tabindex: -1 }, "Well done"), h("p", {}, NONE_LEFT));
  if (waiting) await post("/api/reviews", { is_awaited: true });
}

export function show() {
  setCoachPage(about, body);
  return showNext();
}
