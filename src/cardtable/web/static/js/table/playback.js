// Keeps the pace: steps through what the server has already done, one frame at a time.

import { sleep } from "../dom.js";
import { moveMs, paced } from "../preferences.js";
import { frameOf, isSameMoment, latestMoment } from "./frame.js";

const BEAT_MS = 620;
const DEALING_MS = 950;
const RECEIVING_MS = 1500;
const TRICK_MS = 850;
const SHORTEST_TRICK_MS = 750;

const trickMs = () => paced(TRICK_MS) && moveMs() + Math.max(SHORTEST_TRICK_MS, paced(TRICK_MS));

/** Whether two scenes are of one deal with no undo between them. A turn is "epoch.deal.plays". */
const continues = (scene, earlier) =>
  scene.turn.split(".", 2).join() === earlier?.turn.split(".", 2).join();

export class Playback {
  #scene;
  #moment;
  #shownAt = 0;
  #isRunning = false;

  /** `show` is given each frame, and the kind of step that led to it, if one did. */
  constructor(show) {
    this.show = show;
  }

  receive(scene) {
    const earlier = this.#scene;
    this.#scene = scene;
    const hasActed = scene.passed.length > 0 || scene.plays.some(([seat]) => seat === scene.seat);
    if (scene.deal !== earlier?.deal && !hasActed)
      this.#step("deal", { phase: "dealing", played: 0, gathered: 0 });
    else if (!continues(scene, earlier)) this.#step("jump", latestMoment(scene));
    else if (this.#moment.phase === "passing" && !scene.passing)
      this.#step("receive", { phase: "receiving" });
    else this.#draw();
    this.#run();
  }

  #draw(step) {
    this.show(frameOf(this.#scene, this.#moment), step);
  }

  #step(step, moment) {
    this.#moment = { ...this.#moment, ...moment };
    this.#shownAt = performance.now();
    this.#draw(step);
  }

  async #run() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    while (!isSameMoment(this.#moment, latestMoment(this.#scene))) {
      const { step, after, moment } = this.#next();
      const wait = this.#shownAt + after - performance.now();
      if (wait > 0)
        await sleep(wait); // A scene may come meanwhile, so think again.
      else this.#step(step, moment);
    }
    this.#isRunning = false;
  }

  /** The next step, and how long after the last one it comes. */
  #next() {
    const { phase, played, gathered } = this.#moment;
    const { seat, seats, plays, passing } = this.#scene;
    if (phase === "dealing")
      return {
        step: "begin",
        after: paced(DEALING_MS),
        moment: { phase: passing ? "passing" : "playing" },
      };
    if (phase === "receiving")
      return { step: "take up", after: paced(RECEIVING_MS), moment: { phase: "playing" } };
    if (played === (gathered + 1) * seats.length)
      return { step: "gather", after: trickMs(), moment: { gathered: gathered + 1 } };
    if (played === plays.length)
      return { step: "end", after: paced(BEAT_MS), moment: { phase: "over" } };
    return {
      step: "play",
      after: plays[played][0] === seat ? 0 : paced(BEAT_MS),
      moment: { played: played + 1 },
    };
  }
}
