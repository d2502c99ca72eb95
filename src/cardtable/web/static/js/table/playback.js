// Keeps the pace: steps through what the server has already done, one frame at a time.

/**
 * @import {Frame, Moment} from "./frame.js"
 * @typedef {"deal" | "jump" | "begin" | "receive" | "take up" | "play" | "gather" | "end"} Step
 */

import { sleep } from "../dom.js";
import { moveMs, paced } from "../preferences.js";
import { frameOf, isSameMoment, latestMoment } from "./frame.js";

const BEAT_MS = 620;
const DEALING_MS = 950;
const RECEIVING_MS = 1500;
const TRICK_MS = 850;
const SHORTEST_TRICK_MS = 750;

/** @type {Moment} */
const DEALING = { phase: "dealing", played: 0, gathered: 0 };

const trickMs = () => paced(TRICK_MS) && moveMs() + Math.max(SHORTEST_TRICK_MS, paced(TRICK_MS));

/**
 * Whether two scenes are of one deal with no undo between them.
 * @type {(scene: Scene, earlier: Scene) => boolean}
 */
const continues = (scene, earlier) =>
  scene.turn.split(".", 2).join() === earlier.turn.split(".", 2).join();

/** Whether we have yet to do anything in this deal. @param {Scene} scene */
const isJustDealt = ({ seat, passed, plays, tricks }) =>
  !passed.length && !tricks.length && plays.every(([player]) => player !== seat);

export class Playback {
  #scene;
  #moment;
  #shownAt = 0;
  #isRunning = false;

  /**
   * @param {Scene} scene
   * @param {(frame: Frame, step?: Step) => void} show is given each frame, and what led to it
   */
  constructor(scene, show) {
    this.show = show;
    this.#scene = scene;
    this.#moment = isJustDealt(scene) ? DEALING : latestMoment(scene);
  }

  get frame() {
    return frameOf(this.#scene, this.#moment);
  }

  /** Show the first frame, and go on from it. */
  start() {
    this.#step(this.#moment === DEALING ? "deal" : "jump", this.#moment);
    this.#run();
  }

  /** @param {Scene} scene */
  receive(scene) {
    const earlier = this.#scene;
    this.#scene = scene;
    if (scene.deal !== earlier.deal && isJustDealt(scene)) this.#step("deal", DEALING);
    else if (!continues(scene, earlier)) this.#step("jump", latestMoment(scene));
    else if (this.#moment.phase === "passing" && !scene.passing)
      this.#step("receive", { phase: "receiving" });
    else this.#draw();
    this.#run();
  }

  /** @param {Step} [step] */
  #draw(step) {
    this.show(this.frame, step);
  }

  /**
   * @param {Step} step
   * @param {Partial<Moment>} moment
   */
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
      // A hidden tab's timers are slowed, and it must show our turn at once.
      if (wait > 0 && !document.hidden)
        await sleep(wait); // A scene may come meanwhile, so think again.
      else this.#step(step, moment);
    }
    this.#isRunning = false;
  }

  /**
   * The next step, and how long after the last one it comes.
   * @returns {{step: Step, after: number, moment: Partial<Moment>}}
   */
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
