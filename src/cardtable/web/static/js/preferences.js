// A person's settings. The server has them for all their devices, and this browser has a copy.

import { get, post } from "./api.js";
import { load, save } from "./storage.js";

const KEY = "cardtable";
const UNSENT_KEY = "cardtable-unsent";
const PATH = "/api/preferences";
const THIS_BROWSERS_OWN = ["offerLesson", "ownRules"];
/** @type {Record<string, number>} */
const PACES = { relaxed: 1.5, normal: 1, quick: 0.6, none: 0 };
const MOVE_MS = 380;

const DEFAULTS = {
  pace: "normal",
  sound: true,
  deck: "classic",
  fourColour: false,
  back: "red",
  felt: "green",
  order: "low to high",
  reactions: true,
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

/** What the server last said that it has. */
let kept = {};
/** Changes are sent one after another, so that the last one stands. */
let sending = Promise.resolve();

export const PACE_NAMES = Object.keys(PACES);

/** A duration at the chosen pace. @param {number} ms */
export const paced = (ms) => ms * (PACES[preferences.pace] ?? 1);

/** How long a card takes to cross the table. */
export const moveMs = () => Math.min(paced(MOVE_MS), 1.2 * MOVE_MS);

export function applyPreferences() {
  const root = document.documentElement;
  root.classList.toggle("four-colour", preferences.fourColour);
  const { deck, back, felt } = preferences;
  Object.assign(root.dataset, { deck, back, felt });
  root.style.setProperty("--move", `${moveMs()}ms`);
}

/** @param {Partial<typeof DEFAULTS>} changes */
function adopt(changes) {
  Object.assign(preferences, changes);
  applyPreferences();
  save("localStorage", KEY, { ...stored(), ...changes });
  dispatchEvent(new Event("preferences"));
}

/** @param {string} key */
const isShared = (key) => !THIS_BROWSERS_OWN.includes(key);

/** The names of the settings whose changes the server has yet to take. @returns {string[]} */
const unsent = () => load("localStorage", UNSENT_KEY) ?? [];

/** Send those, with any that the server lacks. What fails waits for the next page. */
async function send() {
  const keys = unsent();
  if (!keys.length) return;
  const changes = Object.entries(stored()).filter(
    ([key]) => keys.includes(key) || (isShared(key) && !(key in kept)),
  );
  kept = await post(PATH, Object.fromEntries(changes));
  save("localStorage", UNSENT_KEY, unsent().slice(keys.length));
}

/** Take what was set on other devices. Without the server, this browser's copy will do. */
export async function loadPreferences() {
  try {
    kept = await get(PATH);
    await send();
    adopt(kept);
  } catch {
    // The page itself will say that the server is gone.
  }
}

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  adopt(changes);
  save("localStorage", UNSENT_KEY, [...unsent(), ...Object.keys(changes).filter(isShared)]);
  sending = sending.then(send).catch(() => {});
}
