// The first lesson. The server keeps nothing of it, so this page holds the moves.

import { post } from "../api.js";
import { withdrawLessonOffer } from "../lesson-offer.js";
import { load, save } from "../storage.js";
import { sceneOf } from "../table/scene.js";
import { Screen } from "../table/screen.js";

const KEY = "lesson";

/** @type {(moves: Code[][]) => Promise<Scene>} */
async function sceneAfter(moves) {
  const update = await post("/api/lesson", { moves });
  return /** @type {Scene} */ (sceneOf(update, update.table));
}

/** A reload goes on with the lesson, and a link to it starts it afresh. @returns {Code[][]} */
function movesSoFar() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return (visit?.type === "reload" && load("sessionStorage", KEY)) || [];
}

export async function show() {
  withdrawLessonOffer();
  let moves = movesSoFar();
  let isAsking = false;
  save("sessionStorage", KEY, moves);

  /** @param {Code[]} cards */
  async function move(cards) {
    isAsking = true;
    try {
      const scene = await sceneAfter([...moves, cards]);
      save("sessionStorage", KEY, (moves = [...moves, cards]));
      screen.receive(scene);
    } catch (error) {
      const reason = /** @type {Error} */ (error).message;
      screen.showRefusal({ type: "refused", reason, stale: false });
    }
    isAsking = false;
  }

  /** @param {Action} action */
  function send(action) {
    if (!isAsking && action.type === "play") move([action.card]);
    if (!isAsking && action.type === "pass") move(action.cards);
    return true;
  }

  const screen = new Screen(await sceneAfter(moves), send, () => {});
}
