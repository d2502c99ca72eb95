// What the server and the page say to each other, as web/scenes.py and web/messages.py write it.
// Only tsc reads this file. Any JSDoc comment can use these names without importing them.

/** A card, such as "QS" or "TH". */
type Code = string;

type Play = [seat: number, card: Code];

/** A match as it is set up: a preset, and changes to it by the options' keys. */
interface Game {
  players: number;
  /** Of the bots. Without it, the set-up dialog leaves them out. */
  level?: string;
  preset: string;
  changes: Record<string, unknown>;
}

interface RuleOption {
  key: string;
  kind: "switch" | "choice" | "number" | "values";
  label: string;
  help: string;
  choices?: Record<string, string>;
  limits?: [least: number, most: number];
}

/** All that the set-up dialog offers, as web/rules_form.py writes it. */
interface RulesForm {
  players: number[];
  levels: string[];
  presets: { name: string; label: string; help: string; rules: Record<string, unknown> }[];
  options: RuleOption[];
  /** The options that can end a match, each with its usual value. */
  lengths: Record<string, number>;
}

/** The rules in force. */
interface Rules {
  name: string;
  length: string;
  sentences: string[];
  pass_size: number;
  /** The seats that score together. Without partners, each is a team of one. */
  teams: number[][];
  /** What to write on the cards, where their values are not the classic ones. */
  marked_values: Record<Code, number>;
  /** A way to ask for these rules. */
  form: Game;
  /** The options that have no effect under them. */
  unused: string[];
}

interface Player {
  name: string;
  /** The level or name of the bot that plays this seat. */
  bot: string | null;
  present: boolean;
  stand_in: boolean;
}

interface Trick {
  winner: number;
  points: number;
  /** Those of its cards that have a value. */
  scoring: Code[];
}

/** One line of the score sheet. */
interface DealResult {
  scores: number[];
  totals: number[];
  /** The seats whose total landed on the target, and dropped. */
  resets: number[];
  shooters: number[];
  feat: "moon" | "sun" | null;
}

/** Who is playing, and how the finished deals went. */
interface Results {
  /** None for a spectator. */
  seat: number | null;
  seats: Player[];
  solo: boolean;
  rules: Rules;
  starting_totals: number[];
  sheet: DealResult[];
  totals: number[];
  winners: number[];
}

/** A deal as one seat sees it. */
interface Position {
  deal: number;
  pass_offset: number;
  ask: "pass" | "play" | null;
  hand: Code[];
  legal: Code[];
  passed: Code[];
  received: Code[];
  plays: Play[];
  tricks: Trick[];
  /** Which of the plays broke hearts. */
  broken_at: number | null;
  points_left: boolean;
}

/** A costly decision, in the position in which it was made. */
interface Mistake extends Position {
  chosen: Code[];
  better: Code[];
  loss: number;
  reason: string;
}

interface WarOptions {
  down: number;
  pickup: string;
  aces: string;
  seed?: number;
}

interface WarRound {
  number: number;
  laid: Code[][];
  face_up: boolean[];
  winner: number | null;
  ran_out: boolean;
  /** What each player holds afterwards. */
  sizes: number[];
}

interface WarGame {
  options: WarOptions;
  sizes: number[];
  rounds: WarRound[];
  result: { outcome: string; rounds: number; wars: number; cycle_length: number };
}

// From the server, over the socket.

interface LobbyMessage {
  type: "lobby";
  turn: string;
  seat: number | null;
  seats: Player[];
  rules: Rules;
}

/** The whole match. The page needs no earlier message to draw it. */
interface Scene extends Results, Position {
  type: "scene";
  /** The name of this position: "epoch.deal.plays". An undo starts a new epoch. */
  turn: string;
  passing: boolean;
  waiting_on: number[];
  deal_over: boolean;
  ready: number[];
  can_undo: boolean;
  practice: boolean;
  saved: boolean;
}

interface Hint {
  type: "hint";
  turn: string;
  options: { cards: Code[]; points: number }[];
  reason: string;
}

interface Notice {
  type: "notice";
  text: string;
}

interface Refusal {
  type: "refused";
  reason: string;
  stale: boolean;
}

type ServerMessage = LobbyMessage | Scene | Hint | Notice | Refusal;

// To the server, over the socket.

type Action =
  | { type: "play"; card: Code }
  | { type: "pass"; cards: Code[] }
  | { type: "ready" | "undo" | "hint" | "begin" }
  | { type: "vacate"; seat: number };

/** An action, and the turn that it answers. */
type PageMessage = Action & { turn: string };
