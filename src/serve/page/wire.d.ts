// The server's messages, as protocol.md specifies them.

export type Player = "P1" | "P2" | "P3" | "P4";
export type Line = [Player, string][];
export type Translations = Record<string, string>;

export type Rules = { scoring: string; capture: string; komi: number } & Record<string, boolean | number | string>;

export interface Seat {
  name: string;
  level?: number;
  strength?: number;
  host?: boolean;
}

export interface Setup {
  size: string;
  start: string;
  rules: Rules;
  clock?: { main: number; increment?: number; delay?: number };
  handicap?: number;
  seats: Seat[];
  hints: boolean;
}

export interface Analyser {
  name: string;
  title: Translations;
  words: Translations;
}

export interface RuleOption {
  name: string;
  kind: "switch" | "count" | "points" | "choice";
  words?: string[];
}

export interface Options {
  rule_options: RuleOption[];
  rule_sets: { name: string; rules: Rules; start: string | null }[];
  analysers: Analyser[];
}

export interface Links {
  watch: string;
  host: string;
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
  prisoners: string[];
  outline: string[];
}

export interface Standing {
  player: Player;
  captures: number;
  score: number;
  grounding_margin: number | null;
  last_dot: string | null;
  resigned: boolean;
}

export interface Result {
  winner: Player | null;
  margin: number | null;
  ending: string;
}

/** The part of a position that is drawn on the paper. */
export interface Drawing {
  width: number;
  height: number;
  dots: Dot[];
  bases: Base[];
  open_rings?: Base[];
  pools?: Base[];
  players: Pick<Standing, "player" | "last_dot">[];
  last_move: { player: Player; move: string } | null;
}

export interface Position extends Drawing {
  rules: Rules;
  rule_set: string;
  move_number: number;
  to_move: Player | null;
  result: Result | null;
  players: Standing[];
  open_rings: Base[];
}

export interface Welcome {
  type: "welcome";
  seats: Player[];
  watch: string;
  hints: boolean;
  analysers: Analyser[];
  invitations: (string | null)[];
}

export interface State {
  type: "state";
  setup: Setup;
  date: string | null;
  record: boolean;
  note_words: Translations[];
  moves: Line;
  opening: number;
  position: Position;
  stated_result: Result | null;
  forfeits: [Player, string][];
  clocks: number[] | null;
  turn_began: number | null;
  take_back: { by: Player; moves: number; waiting: Player[] } | null;
  rematch: { by: Player[]; game: string | null };
  can_abort: boolean;
  aborted: boolean;
  engine_waits: boolean;
}

export interface Presence {
  type: "presence";
  online: Player[];
  observers: number;
  time: number;
}

/** A sentence, with the dots that it speaks of and the line that shows it. */
export interface Claim {
  role: string | null;
  words: Translations;
  dots: string[];
  line: Line;
}

export interface Hint {
  move: string;
  why: Claim[];
  line: Line;
}

export interface Layer {
  player: Player;
  values: number[];
}

export interface Heading {
  names?: string[];
  date?: string | null;
  moves?: number;
  result?: Result | null;
  problem?: number | null;
  error?: Translations;
}

export interface TreeNode {
  id: number;
  children: number[];
  turn?: Line[0];
  comment?: string;
  mark?: "good" | "bad";
}

export interface TurningPoint {
  number: number;
  node: number;
  before: number;
  played: Line;
  better: Line;
  words: Translations[];
}

export interface Review {
  course: { node: number; win_rate: number; lead: number }[];
  accuracy: (number | null)[];
  decisive: number | null;
  headline: Translations[];
  turning_points: TurningPoint[];
}

export interface TreeMessage {
  type: "tree";
  game: number;
  nodes: TreeNode[];
  notes: Translations[];
  review: Review | null;
}

export interface Progress {
  game: number;
  done: number;
}

export interface Verdict {
  move: string;
  mistake: boolean;
  words: Translations;
  reasons: Claim[];
}

export interface Group {
  fate: string;
  /** Its chance to fall if the opponent moves first. */
  risk: number;
  dots: string[];
  /** How it stands, and then how it is saved or killed. */
  claims: Claim[];
}

export interface ErrorReply {
  code: string;
  message: string;
  words: Translations;
}

export type Finding =
  | { found: "queued" | "done" }
  | { found: "candidates"; visits: number; candidates: { move: string; win_rate: number; lead: number; line: Line }[]; ownership: number[] }
  | ({ found: "why" | "last_move" } & Verdict)
  | { found: "groups"; groups: Group[] }
  | { found: "layer"; name: string; layer: Layer }
  | ({ found: "failure" } & ErrorReply);

export type Message =
  | Welcome
  | State
  | Presence
  | { type: "welcome"; watch: string; can_edit: boolean }
  | { type: "games"; games: Heading[] }
  | TreeMessage
  | { type: "reviewing"; progress: Progress | null }
  | ({ type: "analysis"; serial: number } & Finding);

export type Rings = { type: "rings"; rings: Base[] };
export type PositionReply = { type: "position"; position: Position };
export type PlaceReply = { type: "place"; game: number; node: number };
export type GameReply = { type: "game" } & Links;
export type Reply = { type: "ok" } | ({ type: "error" } & ErrorReply) | Rings | PositionReply | PlaceReply | GameReply;

export type Edit = { edit: "play"; line: Line } | { edit: "promote" | "delete" } | { edit: "comment"; text: string };

type Place = { game: number; node: number; player?: Player | null };

export type Request =
  | { type: "ping" | "abort" | "stop_review" }
  | { type: "move"; player: Player; move: string; number?: number }
  | { type: "take_back"; number: number }
  | { type: "answer" | "rematch"; accept: boolean }
  | { type: "name"; player: Player; name: string }
  | ({ type: "rings"; point: string } & Partial<Place>)
  | { type: "open" | "review"; game: number }
  | ({ type: "view"; serial: number; analyse: boolean } & Place)
  | { type: "why"; move: string }
  | { type: "layer"; name: string }
  | ({ type: "play_on"; seats: Seat[] } & Place)
  | ({ type: "edit" } & Place & Edit)
  | { type: "set_up"; game: number; dots: Line; player: Player };
