// Made from analyzer/rooms/protocol.py by `make protocol`.

/** The body of `POST /api/rooms`. */
export interface NewRoom {
  name: string;
  rules?: string;
  house?: Record<string, number | boolean | string | null>;
  seats: string[];
  hints?: boolean;
  guests?: string[];
  seed?: number | null;
}

/** The body of `POST /api/rooms/ROOM/join`. */
export interface Join {
  name: string;
}

/** The body of `POST /api/rooms/ROOM/claim`. */
export interface Claim {
  key: string;
}

/** The first message on a socket. */
export interface Hello {
  token?: string | null;
  lang?: string | null;
}

/** The answer to making or joining a room. */
export interface Seated {
  room: string;
  seat: number;
  token: string;
}

/** The answer to `POST /api/rooms/ROOM/link`. */
export interface PrivateLink {
  link: string;
  qr: string;
}

/** The answer to `GET /api/health`, while moves can be saved. */
export interface Health {
  status: string;
  rooms_in_memory: number;
}

/** One of a visitor's games. */
export interface Listing {
  id: string;
  title: string;
  status: "waiting" | "playing" | "round_over" | "over";
  shared: boolean;
  exportable: boolean;
  updated: number;
  rules: string;
  house: Record<string, number | boolean | string>;
  about: string;
  rounds_over: number;
}

/** One step of a play. */
export interface Step {
  text: string;
  layout: number[][];
  moved: number[];
  broken: number[];
  part: number;
}

/** Every grade of a hint at once. */
export interface Hint {
  count: string;
  which: string;
  cards: number[];
  steps: Step[];
  warning: string;
}

/** The expert's choice. */
export interface Advice {
  brief: string;
  reason: string;
  steps: Step[];
}

/** What only the sender of a command is told. */
export interface Reply {
  notice?: string | null;
  warn?: boolean;
  hint?: Hint | null;
  advice?: Advice | null;
}

/** How far an opening has come. */
export interface Opening {
  points: number;
  needed: number;
}

/** Cards to point out. */
export interface Marks {
  drawn: number[];
  played: number[];
  moved: number[];
  hinted: number[];
}

/** A joker on the table that is bound by the rules, or is a special one. */
export interface Joker {
  card: number;
  stands_for: string[];
  locks: boolean;
  other_end: number[];
}

/** The table as it lies now. Cards go by number, which tells copies apart. */
export interface Board {
  noun: string;
  cards: string[];
  home: number[][];
  layout: number[][];
  held: number[];
  faults: (string | null)[];
  jokers: Joker[];
  fault: string | null;
  opening: Opening | null;
  order: number[];
  marks: Marks;
}

/** Who sits in a seat. */
export interface SeatView {
  name: string | null;
  player: string;
  stand_in: string | null;
  must_open: boolean;
}

/** The turn's clock, when the message was made. */
export interface ClockView {
  limit: number;
  left: number;
  running: boolean;
}

/** A turn of this round, as everyone saw it. */
export interface LoggedTurn {
  seat: number;
  kind: "play" | "draw" | "pass" | "timeout" | "penalty";
  drawn: number;
  played: string[];
  opens: boolean;
}

/** The result of a round. */
export interface Ending {
  winner: number | null;
  match_winner: number | null;
  blocked: boolean;
  hands: string[][];
  values: number[];
}

/** All that one seat, or a watcher, may know. */
export interface View {
  room: string;
  version: number;
  status: "waiting" | "playing" | "round_over" | "over";
  seat: number | null;
  host: number;
  rules: string;
  house: Record<string, number | boolean | string>;
  hints: boolean;
  shared: boolean;
  seats: SeatView[];
  rounds: number;
  match_points: number | null;
  round: number;
  turn: number | null;
  at: string;
  hand: string[];
  table: string[][];
  hand_sizes: number[];
  opened: boolean[];
  stock_size: number;
  draws_on: boolean;
  draws_until_playable: boolean;
  timed_out: boolean;
  covered: boolean;
  clock: ClockView | null;
  board: Board | null;
  numbered_for: number | null;
  picks: string[];
  first: number;
  log: LoggedTurn[];
  scores: number[][];
  totals: number[];
  ending: Ending | null;
  rematch: string | null;
  position: string | null;
  reply: Reply | null;
}

/** A computer's turn, step by step. */
export interface Replay {
  seat: number;
  drawn: number;
  played: number;
  layout: number[][];
  steps: Step[];
}

/** Who is there. It is not saved, and does not count in a view's `version`. */
export interface Presence {
  absent: number[];
  watchers: number;
  trouble: string | null;
  asked: number[];
  anyone_hosts: boolean;
}

/** Why a request changed nothing. */
export interface Refusal {
  code: string;
  text: string;
}

/** What a socket is sent. The body of an HTTP refusal is one with only `error`. */
export interface Message {
  view?: View | null;
  replay?: Replay | null;
  presence?: Presence | null;
  error?: Refusal | null;
  done?: string | null;
}

/** Deal the first round. For a host, once the seats are filled. */
export interface Start {
  kind: "start";
  id: string;
  at?: string | null;
}

/** Draw from the stock. */
export interface Draw {
  kind: "draw";
  until_playable?: boolean;
  id: string;
  at?: string | null;
}

/** Pass, at an empty stock. */
export interface Pass {
  kind: "pass";
  id: string;
  at?: string | null;
}

/** Make a whole play, and end the turn. */
export interface Play {
  kind: "play";
  table: string[][];
  id: string;
  at?: string | null;
}

/** Rearrange the table, legally or not, without ending the turn. The others see it. */
export interface Lay {
  kind: "lay";
  layout: number[][];
  id: string;
  at?: string | null;
}

/** End the turn with the table as it was laid. */
export interface End {
  kind: "end";
  id: string;
  at?: string | null;
}

/** Save the order of your hand, in anyone's turn. */
export interface Sort {
  kind: "sort";
  order: number[];
  id: string;
  at?: string | null;
}

/** Note that you have seen who starts. The game does not wait for it. */
export interface Pick {
  kind: "pick";
  id: string;
  at?: string | null;
}

/** Ask for a hint. */
export interface AskHint {
  kind: "hint";
  goal?: "most" | "winning";
  id: string;
  at?: string | null;
}

/** Ask for the expert's choice. There is a reply only if it differs from the hint. */
export interface AskAdvice {
  kind: "advise";
  id: string;
  at?: string | null;
}

/** Have the play of the hint laid out, after drawing if there is none. */
export interface Best {
  kind: "best";
  goal?: "most" | "winning";
  id: string;
  at?: string | null;
}

/** Have the half-made play completed. */
export interface Finish {
  kind: "finish";
  id: string;
  at?: string | null;
}

/** Deal the next round. For a host. */
export interface NextRound {
  kind: "next_round";
  id: string;
  at?: string | null;
}

/** Open one new room for the same people, whose tokens work there. See the view's `rematch`. */
export interface Rematch {
  kind: "rematch";
  id: string;
  at?: string | null;
}

/** Give an empty seat, or an absent player's, to a computer. For a host. */
export interface HandOver {
  kind: "hand_over";
  seat: number;
  level?: string | null;
  id: string;
  at?: string | null;
}

/** Before the deal: empty a seat, for someone else to take. Your own, or any for a host. */
export interface Free {
  kind: "free";
  seat: number;
  id: string;
  at?: string | null;
}

/** Take your seat back from the computer. */
export interface TakeBack {
  kind: "take_back";
  id: string;
  at?: string | null;
}

/** In pass and play: the next player has the device. */
export interface Uncover {
  kind: "uncover";
  id: string;
  at?: string | null;
}

/** On a socket: say whether you are looking, and get `presence` from now on. */
export interface Look {
  kind: "look";
  away?: boolean;
  busy?: boolean;
  touched?: boolean;
  id: string;
  at?: string | null;
}

export type Command =
  | Start
  | Draw
  | Pass
  | Play
  | Lay
  | End
  | Sort
  | Pick
  | AskHint
  | AskAdvice
  | Best
  | Finish
  | NextRound
  | Rematch
  | HandOver
  | Free
  | TakeBack
  | Uncover
  | Look;
