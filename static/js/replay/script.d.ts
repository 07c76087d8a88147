import type { Occupant, Round, Series } from "../table/protocol.js";

export interface Frame {
  round: Round;
  hands: Record<string, string>[];
  kitty: string;
}

export interface Script {
  decks: number;
  seat: number;
  seats: Occupant[];
  series: Series;
  frames: Frame[];
  ending: string;
}
