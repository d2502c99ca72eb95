// What this browser remembers for next time.

const KEY = "cardtable";
const PACES = { relaxed: 1.5, normal: 1, quick: 0.6, none: 0 };
const MOVE_MS = 380;

const DEFAULTS = {
  pace: "normal",
  fourColour: false,
  playForced: false,
  playEnding: true,
  name: "",
  game: { players: 4, level: "hard", preset: "standard", changes: {} },
  war: { down: 1, pickup: "winner-first", aces: "high" },
  lastTable: null,
};

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {}; // A browser may forbid storage; the defaults will do.
  }
}

export const preferences = { ...DEFAULTS, ...stored() };

export const PACE_NAMES = Object.keys(PACES);

/** A duration at the chosen pace. */
export const paced = (ms) => ms * (PACES[preferences.pace] ?? 1);

/** How long a card takes to cross the table. */
export const moveMs = () => Math.min(paced(MOVE_MS), 1.2 * MOVE_MS);

export function applyPreferences() {
  const root = document.documentElement;
  root.classList.toggle("four-colour", preferences.fourColour);
  root.style.setProperty("--move", `${moveMs()}ms`);
}

export function remember(changes) {
  Object.assign(preferences, changes);
  applyPreferences();
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // As above: the choice lasts until the page is left.
  }
  dispatchEvent(new Event("preferences"));
}
