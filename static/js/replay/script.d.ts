import type { Occupant, Round, Series, Variant, Why } from "../table/protocol.js";

export interface Frame {
  round: Round;
  hands: Record<string, string>[];
  kitty: string;
  burier: number | null;
}

export interface Remark {
  step: number;
  made: string[];
  better: string[];
  levels: number;
  why?: Why;
  /** Only in praise: what the move was better than. */
  tempting?: string[];
}

export interface Script {
  decks: number;
  variant?: Variant;
  seat: number;
  seats: Occupant[];
  series: Series;
  frames: Frame[];
  ending: string;
  /** Those that the coach has done, by seat. */
  reviews: Record<number, Remark[]>;
}
