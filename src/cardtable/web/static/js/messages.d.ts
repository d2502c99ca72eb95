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
  /** The day whose daily deal this is. */
  daily: string | null;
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
  /** Whether no choice of the seat, which is to play, can change the score. */
  settled: boolean;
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

// From the server's routes.

/** Who this browser is, and what kind of server this is. */
interface House {
  name: string;
  is_host: boolean;
  /** Whether only the server's own computer can reach it. */
  is_private: boolean;
  levels: string[];
}

/** One line of a person's history. */
interface Summary {
  id: number;
  code: string;
  updated: number;
  seat: number;
  seats: string[];
  names: string[];
  /** How many people have the match in their history. */
  members: number;
  totals: number[];
  finished_deals: number;
  in_lobby: boolean;
  is_over: boolean;
  won: boolean;
  assisted: boolean;
  practice: boolean;
  daily: string | null;
  /** The seat that scores together with ours. */
  partner: number | null;
}

interface Place {
  rank: number;
  name: string;
  score: number;
  is_own: boolean;
}

/** Of those who have finished a daily deal. The places are the leaders', and our own. */
interface Standings {
  players: number;
  mean: number | null;
  places: Place[];
}

/** One day's deal, as web/routes/daily.py writes it. */
interface Daily {
  day: string;
  is_today: boolean;
  /** Of our table, if it has been dealt and not deleted. */
  code: string | null;
  score: number | null;
  streak: number;
  /** None until we have played. */
  standings: Standings | null;
}

interface Stats {
  opponents: string;
  assisted: boolean;
  matches: number;
  won: number;
  deals: number;
  points_a_deal: number;
  queens: number;
  moons_shot: number;
  moons_allowed: number;
}

interface Link {
  url: string;
  /** A row of "0" and "1" for each row of the QR code. */
  qr: string[];
}

/** Whose a link for a device is, and what this browser has of its own. */
interface DeviceLink {
  name: string;
  is_same: boolean;
  own_matches: number;
}

/** A live table, for the host. */
interface Outline {
  code: string;
  seats: Player[];
  deal: number;
  in_lobby: boolean;
  is_over: boolean;
  is_private: boolean;
  connections: number;
}

interface Hosting {
  tables: Outline[];
  /** The computer's addresses on home networks, and the one that has been opened. */
  addresses: string[];
  open_at: string | null;
  link: Link | null;
}

// From the server, over the socket.

/** What a table is, before its match and during it. */
interface TableState {
  /** The name of this position: "epoch.deal.plays". An undo starts a new epoch. */
  turn: string;
  /** The id of the match, which a rematch changes. */
  match: number | null;
  seat: number | null;
  seats: Player[];
  rules: Rules;
  /** The seat of whoever runs the table now. */
  maker: number;
  /** Seconds for a move, or 0 for no limit. */
  clock: number;
  watchers: number;
}

/** A latecomer's wish for a bot's seat. */
interface SeatRequest {
  seat: number;
  name: string;
  admitted: boolean;
  own: boolean;
}

interface LobbyMessage extends TableState {
  type: "lobby";
}

/** What the first lesson says at our next move, and the cards that it asks for. */
interface LessonNote {
  topic: string;
  text: string;
  cards: Code[];
}

/** The whole match. The page needs no earlier message to draw it. */
interface Scene extends TableState, Results, Position {
  type: "scene";
  passing: boolean;
  waiting_on: number[];
  /** The people for whom the table waits, to move or to leave the score sheet. */
  awaited: number[];
  /** On the clock, when the scene was sent. */
  seconds_left: number | null;
  requests: SeatRequest[];
  deal_over: boolean;
  ready: number[];
  can_undo: boolean;
  practice: boolean;
  saved: boolean;
  lesson?: LessonNote;
}

interface Hint {
  type: "hint";
  turn: string;
  options: { cards: Code[]; points: number | null }[];
  reason: string;
}

/** The tutor's word on a move that has yet to be made. */
interface Checked {
  type: "checked";
  turn: string;
  cards: Code[];
  warning: string | null;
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

interface Ping {
  type: "ping";
}

type Snapshot = LobbyMessage | Scene;
type ServerMessage = Snapshot | Hint | Checked | Notice | Refusal | Ping;

// To the server, over the socket.

type Action =
  | { type: "play"; card: Code }
  | { type: "pass" | "check"; cards: Code[] }
  | { type: "ready" | "rematch" | "undo" | "hint" | "begin" | "take_back" }
  | { type: "vacate" | "hand_over"; seat: number }
  | { type: "admit"; seat: number; agrees: boolean }
  | { type: "clock"; seconds: number }
  | { type: "level"; seat: number; level: string }
  | ({ type: "configure" } & Game);

/** An action, and the turn that it answers. */
type PageMessage = Action & { turn: string };
