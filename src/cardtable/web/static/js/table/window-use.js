// Whether this is the window in which the person plays. Only that one makes moves for them.

export class WindowUse {
  isInUse = true;
  #scene;
  /** The cards that this window has tried to pass or play. @type {Set<Code>} */
  #sent = new Set();

  /**
   * @param {Scene} scene
   * @param {() => void} resumed is called when the person comes back to this window
   */
  constructor(scene, resumed) {
    this.#scene = scene;
    const resume = () => {
      if (this.isInUse) return;
      this.isInUse = true;
      resumed();
    };
    addEventListener("pointerdown", resume);
    addEventListener("keydown", resume);
  }

  /** @param {Action} action */
  noteSent(action) {
    if (action.type === "play") this.#sent.add(action.card);
    if (action.type === "pass") this.#sent = new Set(action.cards);
  }

  /** A card that leaves the hand unbidden was played somewhere else. @param {Scene} scene */
  noteReceived(scene) {
    const { hand, received, deal } = this.#scene;
    const isKept = (/** @type {Code} */ code) => scene.deal === deal && scene.hand.includes(code);
    const isUndone = (/** @type {Code} */ code) => received.includes(code) && scene.passing;
    if (hand.some((code) => !isKept(code) && !isUndone(code) && !this.#sent.has(code)))
      this.isInUse = false;
    this.#sent = new Set([...this.#sent].filter(isKept));
    this.#scene = scene;
  }
}
