// What this browser remembers for next time.

import { load, save } from "./storage.js";

const KEY = "cardtable";
/** @type {Record<string, number>} */
const PACES = { relaxed: 1.5, normal: 1, quick: 0.6, none: 0 };
const MOVE_MS = 380;

const DEFAULTS = {
  pace: "normal",
  sound: true,
  fourColour: false,
  playForced: false,
  playEnding: true,
  tutor: false,
  offerLesson: true,
  game: /** @type {Game} */ ({ players: 4, level: "hard", preset: "standard", changes: {} }),
  /** Sets of rules that have yet to be handed to the server. @type {Record<string, Game>} */
  ownRules: {},
  war: { down: 1, pickup: "winner-first", aces: "high" },
};

const stored = () => load("localStorage", KEY);

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...stored() };

export const PACE_NAMES = Object.keys(PACES);

/** A duration at the chosen pace. @param {number} ms */
export const paced = (ms) => ms * (PACES[preferences.pace] ?? 1);

/** How long a card takes to cross the table. */
export const moveMs = () => Math.min(paced(MOVE_MS), 1.2 * MOVE_MS);

export function applyPreferences() {
  const root = document.documentElement;
  root.classList.toggle("four-colour", preferences.fourColour);
  root.style.setProperty("--move", `${moveMs()}ms`);
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(preferences, changes);
  applyPreferences();
  save("localStorage", KEY, { ...stored(), ...changes });
  dispatchEvent(new Event("preferences"));
}
