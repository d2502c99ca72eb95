// What the server and the page say to each other, as web/scenes.py and web/messages.py write it.
// Only tsc reads this file. Any JSDoc comment can use these names without importing them.

/** A card, such as "QS" or "TH". */
type Code = string;

type Play = [seat: number, card: Code];

/** The rules in force. */
interface Rules {
  target: number | null;
  deals: number | null;
  [key: string]: unknown;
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
  shooter: number | null;
}

/** Who is playing, and how the finished deals went. */
interface Results {
  seat: number;
  seats: Player[];
  solo: boolean;
  sheet: DealResult[];
  totals: number[];
  winners: number[];
}

/** A deal as one seat sees it. */
interface Position {
  seat: number;
  rules: Rules;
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
