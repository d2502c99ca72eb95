// The first lesson. The server keeps nothing of it, so this page holds the moves.

import { post } from "../api.js";
import { withdrawLessonOffer } from "../lesson-offer.js";
import { sceneOf } from "../table/scene.js";
import { Screen } from "../table/screen.js";

/** @type {(moves: Code[][]) => Promise<Scene>} */
async function sceneAfter(moves) {
  const update = await post("/api/lesson", { moves });
  return /** @type {Scene} */ (sceneOf(update, update.table));
}

export async function show() {
  withdrawLessonOffer();
  /** A reload, Back and Forward go on with the lesson. A link starts it afresh. @type {Code[][]} */
  let moves = history.state ?? [];
  let isAsking = false;

  /** @param {Code[]} cards */
  async function move(cards) {
    isAsking = true;
    try {
      const scene = await sceneAfter([...moves, cards]);
      history.replaceState((moves = [...moves, cards]), "");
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
