// The server's messages, as protocol.md specifies them.

export type Player = "P1" | "P2" | "P3" | "P4";

export interface Rules {
  suicide: boolean;
  empty_bases: boolean;
  extra_turn: boolean;
  grounding: boolean;
  scoring: string;
  komi: number;
}

export interface Seat {
  name: string;
  level?: number;
  host?: boolean;
}

export interface Setup {
  size: string;
  start: string;
  rules: Rules;
  clock?: { main: number; increment?: number; delay?: number };
  seats: Seat[];
  hints: boolean;
}

export interface Links {
  watch: string;
  host: string;
  seats: (string | null)[];
}

export interface Dot {
  point: string;
  player: Player;
  move: number;
  prisoner: boolean;
  grounded: boolean;
}

export interface Base {
  owner: Player;
  points: string[];
  outline: string[];
}

export interface Standing {
  player: Player;
  captures: number;
  territory: number;
  score: number;
  grounding_margin: number | null;
  last_dot: string | null;
  resigned: boolean;
}

export interface Result {
  text: string;
  winner: Player | null;
  margin: number | null;
  ending: string | null;
}

/** The part of a position that is drawn on the paper. */
export interface Drawing {
  width: number;
  height: number;
  dots: Dot[];
  bases: Base[];
  players: Pick<Standing, "player" | "last_dot">[];
  last_move: { player: Player; move: string } | null;
}

export interface Position extends Drawing {
  rules: Rules;
  move_number: number;
  to_move: Player | null;
  result: Result | null;
  players: Standing[];
}

export interface Welcome {
  type: "welcome";
  seats: Player[];
  watch: string;
  hints: boolean;
  analysers: { name: string; about: string; title: Translations; words: Translations }[];
}

export interface State {
  type: "state";
  setup: Setup;
  record: boolean;
  notes: string[];
  moves: [Player, string][];
  position: Position;
  clocks: number[] | null;
  turn_began: number | null;
  take_back: { by: Player; moves: number; waiting: Player[] } | null;
  engine_waits: boolean;
}

export interface Presence {
  type: "presence";
  online: Player[];
  observers: number;
  time: number;
}

export type Message =
  | Welcome
  | State
  | Presence
  | { type: "ok" }
  | { type: "error"; code: string; message: string };

export type Request =
  | { type: "move"; player: Player; move: string; number?: number }
  | { type: "take_back" }
  | { type: "answer"; accept: boolean }
  | { type: "name"; player: Player; name: string };

/** A text by language. */
export type Translations = { en: string } & Record<string, string | undefined>;

export interface Hint {
  player: Player;
  move: string;
  win_rate: number;
  lead: number;
  reasons: { analyser: string; score: number; reasons: string[]; words: Translations[]; dots: string[] }[];
  line: [Player, string][];
}

export interface Layer {
  player: Player;
  values: number[];
}
