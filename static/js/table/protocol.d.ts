/** The socket's messages, version 1. `docs/protocol.md` explains them. */

export type Plan =
  { kind: "rounds"; rounds: number } | { kind: "target"; target: number } | { kind: "open" };

export interface Variant {
  kind: "fixed_sides" | "finding_friends";
  seats: number;
}

export type BotLevel = "novice" | "club" | "master";

export interface Occupant {
  name?: string;
  player?: number;
  bot?: boolean;
  ready?: boolean;
  auto?: boolean;
  away?: boolean;
  stand_in?: boolean;
  newcomer?: boolean;
  host?: boolean;
  rating?: number;
  avatar?: string;
  title?: Record<string, string>;
  level?: BotLevel;
  face?: number;
}

export interface Payoff {
  rating: number;
  coins: number;
}

export interface Stakes {
  k: number;
  leave: Payoff;
  rated?: boolean;
  stake?: number;
  freeze?: number;
  coins?: number;
  pay?: { base: number; bonus: number; cap: number; gain: Payoff };
  net?: Payoff;
}

export interface Outcome {
  winner: "banker" | "attackers";
  levels: number;
}

export interface SheetRow {
  number: number;
  level: string;
  banker: number;
  captured: number;
  outcome: Outcome;
  held_back: number;
  hooked: boolean;
  winners: number[];
  rises: number[];
}

export interface Series {
  plan: Plan;
  number: number;
  levels: string[];
  laps?: number[];
  next_banker?: number;
  winner?: number;
  winners?: number[];
  sheet?: SheetRow[];
  ending?: { cause: string; seat?: number; cost?: Payoff; forfeits?: number[] };
  rematch?: boolean;
}

export interface Play {
  seat: number;
  cards: string;
  attempt?: string;
  flourish?: "tractor" | "throw" | "ruff" | "over_ruff";
  penalty?: number;
}

export interface Trick {
  plays: Play[];
  winner: number;
  width: number;
  points?: number;
  is_trumps?: boolean;
}

export interface Owed {
  total: number;
  suit: string;
  in_suit: number;
  usable: string;
  forced?: string;
  widths?: number[];
  runs?: number[];
}

export interface Declaration {
  seat: number;
  cards: string;
  locked?: boolean;
  overturned?: number;
}

export interface Offer {
  cards: string;
  kind: "declare" | "overturn" | "add" | "protect" | "exchange";
}

export interface Result extends Outcome {
  trick_points: number;
  kitty_points: number;
  penalties?: number;
  kitty_multiplier: number | null;
  captured: number;
  hooked?: boolean;
  winners?: number[];
}

export interface Call {
  card: string;
  copy: number;
  played: number;
  seat?: number;
  lost?: boolean;
}

export interface Round {
  phase: "dealing" | "burying" | "exchanging" | "calling" | "playing" | "finished";
  level: string;
  trump: string | null;
  banker: number | null;
  hand: Record<string, string>;
  captured: number;
  next_band: number;
  to_win: number;
  to_move?: number;
  in_tractors?: string;
  kitty?: string;
  given_up?: string;
  turned?: string;
  exchanges?: number;
  declaration?: Declaration;
  offers?: Offer[];
  suit_lengths?: Record<string, number>;
  trick?: Trick;
  last_trick?: Trick;
  owed?: Owed;
  result?: Result;
  point_cards?: string;
  unseen?: string;
  hand_size?: number;
  side?: number[];
  points?: number[];
  costs?: number[];
  calls?: Call[];
  calling?: { cards: string; suggested: string };
}

export interface Hold {
  seq: number;
  ms: number;
  seat?: number;
  awaited?: number[];
  cards?: string;
  later?: number;
}

export interface Spectator {
  player: number;
  name: string;
  sees?: number;
}

export interface View {
  type: "view";
  seq: number;
  dealt: number;
  stage: "gathering" | "round" | "between_rounds" | "series_over";
  seat: number;
  seats: (Occupant | null)[];
  decks: number;
  series: Series;
  watching?: boolean;
  spectators?: number;
  news?: string[];
  host?: number;
  turn?: number;
  clock?: { ms: number; reserve_ms?: number };
  round?: Round;
  seed_hash?: string;
  seed?: string;
  round_id?: number;
  stakes?: Stakes;
  match?: {
    tournament: number;
    duplicate?: boolean;
    paused?: boolean;
    held?: boolean;
    replaying?: boolean;
    ms?: number;
  };
  joining?: number;
  wait?: { ms: number; table: View };
  seats_drawn?: boolean;
  paired?: boolean;
  halted?: boolean;
  leaving_settles?: boolean;
  leaving_ends?: boolean;
  pause?: Hold;
  take_back?: Hold;
  may_pause?: boolean;
  may_take_back?: boolean;
  named_spectators?: Spectator[];
  spectator?: number;
  bot_levels?: BotLevel[];
  terms_changes?: number;
  variant?: Variant;
  new_seat?: number;
  spare_seats?: number;
  next_decks?: number;
}

export interface Notices {
  type: "notices";
  announcements: Record<string, string>[];
  maintenance: boolean;
}

export interface Emote {
  type: "emote";
  player: number;
  emote: string;
  to: number;
}

export type News = View | Chat | Emote | Notices;

export interface ChatLine {
  id: number;
  player: number;
  name: string;
  phrase?: string;
  text?: string;
}

export interface Chat {
  type: "chat";
  lines: ChatLine[];
  is_earlier: boolean;
}

export type Request =
  | { type: "say"; phrase?: string; text?: string }
  | { type: "emote"; emote: string; to: number }
  | { type: "ping" | "start" | "ready" | "step_away" | "draw_seats" | "stop_series" }
  | ({ type: "leave" } & Partial<Payoff>)
  | { type: "sit" | "stand_in" | "remove_seat"; seat: number }
  | { type: "auto" | "pause"; on: boolean }
  | { type: "declare"; cards: string }
  | { type: "bury" | "exchange" | "play"; turn: number; cards: string }
  | { type: "call"; turn: number; calls: string }
  | { type: "answer"; seq: number; agrees: boolean }
  | { type: "swap"; seat: number; other: number }
  | { type: "set_bot"; seat: number; level: string }
  | { type: "remove" | "hand_over"; player: number }
  | { type: "show_hand"; player: number; on: boolean }
  | { type: "hint" | "take_back"; turn: number };

export interface Why {
  claim: string;
  suit?: string;
  seat?: number;
  card?: string;
  count?: number;
  total?: number;
}

export type Reply =
  | { type: "done"; id: string }
  | { type: "hints"; id: string; plays: string[]; why?: Why }
  | { type: "refused"; id: string; code: string };

/** Sends a request, and shows its refusal if it gets one. */
export type Ask = (request: Request) => Promise<Reply>;

export type Link =
  "connecting" | "open" | "lost" | "replaced" | "unseated" | "signed-out" | "suspended" | "closed";
