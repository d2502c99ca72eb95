// What the coach's pages are told, as web/coaching.py and table/progress.py write it.

/** What a seat can see of a position. */
interface Board {
  seat: number;
  ask: "pass" | "play" | null;
  rules: string;
  pass_size: number;
  receiver: number;
  hand: Code[];
  legal: Code[];
  passed: Code[];
  received: Code[];
  plays: Play[];
  points: number[];
  totals: number[];
}

/** A choice, its expected points, and its chances. */
interface Figures {
  cards: Code[];
  points: number;
  ci95: number;
  queen: number;
  moon: number;
  moon_against: number;
  win: number;
}

/** Its loss is 0 unless the choice was clearly a mistake. */
interface Verdict {
  chosen: Figures;
  best: Figures;
  loss: number;
  reason: string;
  options: Figures[];
}

interface ReplayStep {
  board: Board;
  hands: Code[][];
  verdict: Verdict | null;
  points: number | null;
}

interface Analysis {
  board: Board;
  options: Figures[];
  reason: string;
  queen: string | null;
}

interface Drill {
  id: number;
  left: number;
  board: Board;
}

/** Points lost a deal, by kind of decision. */
type Losses = Record<string, number>;

interface Period {
  first: number;
  last: number;
  losses: Losses;
}

interface Progress {
  waiting: number;
  lately: Period | null;
  periods: Period[];
  levels: Record<string, Losses>;
  matches: Record<"match" | "deals" | "result" | "play" | "luck" | "dealt", number>[];
  drills: number;
}
