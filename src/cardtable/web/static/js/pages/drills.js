// A person's own mistakes, asked again until they get them right.

import { post } from "../api.js";
import { arranged, cardName, face } from "../cards.js";
import { heldCards, knowledge } from "../coach/board.js";
import { verdictNote, working } from "../coach/figures.js";
import { followReviews, setCoachPage } from "../coach/pages.js";
import { primaryButton } from "../controls.js";
import { count, fill, h } from "../dom.js";

const NONE_WAITING =
  "No mistake is waiting to be practised. Those that the coach finds in your deals come back here.";

const body = h("div.coach");

/** @param {Drill} drill */
function ask(drill) {
  const { id, left, position, rules } = drill;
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
  const send = primaryButton("Check", async () => {
    send.disabled = true;
    /** @type {Verdict} */
    const verdict = await post(`/api/drills/${id}`, { cards: picks }).finally(
      () => (send.disabled = false),
    );
    const onward = primaryButton("Next", showNext);
    fill(
      body,
      h("h2", { role: "status" }, verdict.loss ? "Not yet. This one will come back." : "Right!"),
      knowledge(drill),
      heldCards(position.hand, picks, verdict.loss ? verdict.best.cards : picks),
      verdictNote(verdict),
      h("div.actions", {}, onward),
    );
    onward.focus();
  });
  send.disabled = true;
  const verb = position.plays.length % position.points.length ? "Play" : "Lead";
  const task = `${position.ask === "pass" ? "Pass" : verb} ${size > 1 ? `${size} cards` : "a card"}`;
  fill(
    body,
    h("h2", {}, task, h("span.quiet", {}, ` · ${left} to go`)),
    knowledge(drill),
    h("div.choosable", {}, cards),
    h("div.actions", {}, send),
  );
}

const showNext = () =>
  followReviews("/api/drills", ({ drill, waiting }) => {
    if (drill) ask(drill);
    else if (waiting) fill(body, working(`The coach has ${count(waiting, "deal")} to go through…`));
    else fill(body, h("p", {}, NONE_WAITING));
    return !drill && waiting > 0;
  });

export function show() {
  setCoachPage(body);
  return showNext();
}
