// Written by make page-types from the types in web/wire/. Only tsc reads this file.

interface Analysis {
  reason: string;
  themes: Array<string>;
  position: Position;
  rules: Rules;
  options: Array<Figures>;
  queen: string | null;
}
interface Checked {
  type: "checked";
  turn: string;
  cards: Array<string>;
  warning: string | null;
}
interface Comparison {
  rating: Rating | null;
  rivals: Array<Rival>;
  is_listed: boolean;
  standings: Array<RatedPerson>;
}
interface Daily {
  day: string;
  is_today: boolean;
  code: string | null;
  address: string | null;
  score: number | null;
  streak: number;
  standings: Standings | null;
}
interface DealResult {
  number: number;
  earlier_totals: Array<number>;
  scores: Array<number>;
  totals: Array<number>;
  resets: Array<number>;
  queen: Array<number>;
  shooters: Array<number>;
  feat: "moon" | "sun" | null;
}
interface Drill {
  id: string;
  left: number;
  difficulty: string | null;
  position: Position;
  rules: Rules;
  seats: Array<Player> | null;
}
interface Explanation {
  reason: string;
  themes: Array<string>;
}
interface Figures {
  cards: Array<string>;
  points: number;
  ci95: number;
  queen: number;
  moon: number;
  moon_against: number;
  win: number;
}
interface Flow {
  dealer: number | null;
  passing: boolean;
  deal_over: boolean;
  waiting_on: Array<number>;
  awaited: Array<number>;
  ready: Array<number>;
  seconds_left: number | null;
  can_undo: boolean;
}
interface Guest {
  id: string;
  name: string;
  matches: number;
  last_played: number;
}
interface Hint {
  type: "hint";
  turn: string;
  instead: Array<string>;
  options: Array<HintOption>;
  reason: string;
}
interface HintOption {
  cards: Array<string>;
  points: number | null;
}
interface Hosting {
  tables: Array<Outline>;
  guests: Array<Guest>;
  addresses: Array<string>;
  open_at: string | null;
  link: Link | null;
}
interface House {
  name: string;
  is_host: boolean;
  is_private: boolean;
  levels: Array<string>;
}
interface LessonNote {
  topic: string;
  text: string;
  cards: Array<string>;
}
interface Link {
  url: string;
  qr: Array<string>;
}
interface LinkOffer {
  name: string;
  is_same: boolean;
  own_matches: number;
}
interface MatchSplit {
  match: number;
  deals: number;
  result: number;
  play: number;
  luck: number;
  dealt: number;
}
interface Mistake {
  reason: string;
  themes: Array<string>;
  position: Position;
  chosen: Array<string>;
  better: Array<string>;
  loss: number;
}
interface NextDrill {
  drill: Drill | null;
  waiting: number;
  themes: Array<Theme>;
}
interface Notice {
  type: "notice";
  text: string;
}
interface Origin {
  address: string;
  deal: number;
  seat: number;
  step?: number;
}
interface Outline {
  code: string;
  seats: Array<Player>;
  deal: number;
  in_lobby: boolean;
  is_over: boolean;
  is_private: boolean;
  connections: number;
}
interface OwnDeal {
  number: number;
  seat: number;
  had_stand_in: boolean;
}
interface OwnDevice {
  id: string;
  label: string;
  added: number;
  is_shared: boolean;
  is_this: boolean;
}
interface Period {
  first: number;
  last: number;
  losses: Record<string, number>;
}
interface Ping {
  type: "ping";
}
interface Place {
  rank: number;
  name: string;
  score: number;
  is_own: boolean;
}
interface Player {
  name: string;
  bot: string | null;
  present: boolean;
  stand_in: boolean;
  is_free: boolean;
}
interface Position {
  seat: number;
  deal: number;
  earlier_totals: Array<number>;
  pass_offset: number;
  ask: "pass" | "play" | null;
  hand: Array<string>;
  legal: Array<string>;
  passed: Array<string>;
  received: Array<string>;
  plays: Array<[number, string]>;
  tricks: Array<Trick>;
  points: Array<number>;
  broken_at: number | null;
  points_left: boolean;
  settled: boolean;
}
interface Preset {
  name: string;
  label: string;
  help: string;
  rules: Record<string, unknown>;
}
interface Progress {
  waiting: number;
  lately: Period | null;
  periods: Array<Period>;
  levels: Record<string, Record<string, number>>;
  matches: Array<MatchSplit>;
  drills: number;
  themes: Array<ThemeLoss>;
}
interface RatedPerson {
  name: string;
  rating: number;
  uncertainty: number;
  matches: number;
  is_own: boolean;
}
interface Rating {
  rating: number;
  uncertainty: number;
  level: string;
  matches: number;
  left: number;
  history: Array<RatingPoint>;
  levels: Record<string, number>;
}
interface RatingPoint {
  time: number;
  rating: number;
  uncertainty: number;
}
interface Reaction {
  type: "reaction";
  seat: number;
  phrase: string;
}
interface Refusal {
  type: "refused";
  reason: string;
  stale: boolean;
}
interface ReplayStep {
  position: Position;
  hands: Array<Array<string>>;
  verdict: Verdict | null;
  points: number | null;
  dealer: number | null;
}
interface Results {
  address: string;
  code: string | null;
  seat: number | null;
  seats: Array<Player>;
  rules: Rules;
  solo: boolean;
  practice: boolean;
  daily: string | null;
  sheet: Array<DealResult>;
  own_deals: Array<OwnDeal>;
  totals: Array<number>;
  winners: Array<number>;
}
interface Rival {
  name: string;
  ahead: number;
  behind: number;
  tied: number;
}
interface RuleOption {
  key: string;
  kind: "choice" | "number" | "switch" | "values";
  label: string;
  help: string;
  choices?: Record<string, string> | null;
  limits?: [number, number] | null;
  steps?: Record<string, string> | null;
  most_steps?: number;
}
interface Rules {
  name: string;
  length: string;
  deals: number | null;
  sentences: Array<string>;
  pass_size: number;
  teams: Array<Array<number>>;
  marked_values: Record<string, number>;
  form: Setup;
  unused: Array<string>;
}
interface SeatRequest {
  seat: number;
  name: string;
  admitted: boolean;
  own: boolean;
}
interface Setup {
  players: number;
  preset: string;
  changes: Record<string, unknown>;
}
interface SetupChoices {
  players: Array<number>;
  levels: Array<string>;
  presets: Array<Preset>;
  options: Array<RuleOption>;
  lengths: Record<string, number>;
  usual_values: Record<string, number>;
}
interface Standings {
  players: number;
  mean: number | null;
  places: Array<Place>;
}
interface Stats {
  opponents: string;
  assisted: boolean;
  stake: number;
  matches: number;
  won: number;
  deals: number;
  points: number;
  points_a_deal: number;
  queens: number;
  moons_shot: number;
  moons_allowed: number;
}
interface Summary {
  id: number;
  address: string;
  code: string | null;
  updated: number;
  rules: string;
  seats: Array<string>;
  names: Array<string>;
  members: number;
  totals: Array<number>;
  finished_deals: number;
  is_over: boolean;
  in_lobby: boolean;
  assisted: boolean;
  practice: boolean;
  daily: string | null;
  seat: number;
  partner: number | null;
  won: boolean;
  has_left: boolean;
}
interface TableState {
  address: string;
  code: string | null;
  seat: number | null;
  seats: Array<Player>;
  rules: Rules;
  solo: boolean;
  practice: boolean;
  daily: string | null;
  sheet: Array<DealResult>;
  own_deals: Array<OwnDeal>;
  totals: Array<number>;
  winners: Array<number>;
  match: number | null;
  in_lobby: boolean;
  maker: number;
  maker_is_idle: boolean;
  clock: number;
  watchers: number;
  requests: Array<SeatRequest>;
  saved: boolean;
  tied: Array<number>;
  earlier_matches: number;
  wins: Array<number>;
  origin: Origin | null;
  phrases: Array<string>;
}
interface Theme {
  name: string;
  title: string;
  lesson: string;
}
interface ThemeLoss {
  name: string;
  title: string;
  mistakes: number;
  loss: number;
}
interface Trick {
  winner: number;
  points: number;
  scoring: Array<string>;
}
interface Update {
  type: "update";
  turn: string;
  table?: TableState | null;
  position?: Position | null;
  flow?: Flow | null;
  lesson?: LessonNote | null;
}
interface Verdict {
  reason: string;
  themes: Array<string>;
  chosen: Figures;
  best: Figures;
  loss: number;
  options: Array<Figures>;
}
interface WarGame {
  options: WarOptions;
  sizes: Array<number>;
  rounds: Array<WarRound>;
  result: WarResult;
}
interface WarOptions {
  down: number;
  pickup: string;
  aces: string;
  short: string;
  seed: number;
}
interface WarResult {
  outcome: string;
  rounds: number | null;
  wars: number | null;
  cycle_length: number | null;
}
interface WarRound {
  number: number;
  laid: Array<Array<string>>;
  face_up: Array<boolean>;
  winner: number | null;
  ran_out: boolean;
  sizes: Array<number>;
}
type ServerMessage = Update | Hint | Checked | Notice | Reaction | Refusal | Ping;
declare namespace Sent {
  interface Admit {
    type: "admit";
    seat: number;
    agrees?: boolean;
  }
  interface Begin {
    type: "begin";
    turn: string;
  }
  interface Check {
    type: "check";
    turn: string;
    cards: Array<string>;
  }
  interface Clock {
    type: "clock";
    seconds: number;
  }
  interface Configure {
    type: "configure";
    players?: number;
    preset?: string;
    changes?: Record<string, unknown>;
  }
  interface HandOver {
    type: "hand_over";
    seat: number;
  }
  interface Hint {
    type: "hint";
    instead?: Array<string>;
  }
  interface Level {
    type: "level";
    seat: number;
    level: string;
  }
  interface Pass {
    type: "pass";
    turn: string;
    cards: Array<string>;
  }
  interface Play {
    type: "play";
    turn: string;
    card: string;
  }
  interface React {
    type: "react";
    phrase: string;
  }
  interface Ready {
    type: "ready";
    turn: string;
  }
  interface Rematch {
    type: "rematch";
    turn: string;
  }
  interface Shown {
    type: "shown";
    turn: string;
  }
  interface TakeBack {
    type: "take_back";
  }
  interface Undo {
    type: "undo";
    turn: string;
  }
  interface Vacate {
    type: "vacate";
    seat: number;
  }
  type Message = Play | Pass | Ready | Rematch | Undo | Begin | Shown | Hint | Check | React | Vacate | Admit | HandOver | TakeBack | Clock | Level | Configure;
}
