/** The cards in hand and which of them are chosen. It knows nothing of how they are drawn. */

/** @import { Round, Trick, View } from "../protocol.js" */
import { splitCards } from "../../cards/names.js";

/** @typedef {{key: string, card: string, suit: string}} Held */
/** @typedef {"falling" | "rising" | "mirrored"} HandOrder */
/** What one button stands for: a card, or all its copies. @typedef {{keys: string[], card: string, suit: string}} Stack */

/** Trumps, then side suits in alternating colours. @param {Round} round */
export function suitsInOrder({ trump }) {
  /** @type {Record<string, string>} */
  const bySuit = { S: "THCD", H: "TSDC", C: "THSD", D: "TSHC" };
  return [...(trump ? bySuit[trump] : "TSHCD")];
}

/** A hand from left to right. @param {Record<string, string>} hand @param {Round} round @param {HandOrder} order @returns {Held[]} */
export function inOrder(hand, round, order) {
  const suits = suitsInOrder(round);
  if (order === "mirrored") suits.reverse();
  return suits.flatMap((suit) => {
    const cards = splitCards(hand[suit]);
    if (order !== "falling") cards.reverse();
    return cards.map((card, at) => ({ key: `${card}${at - cards.indexOf(card)}`, card, suit }));
  });
}

/** The suit and width of a set that the seat must follow with, if it holds one. @param {Round} round @param {Trick} trick */
function setOwed({ owed }, { plays, width, is_trumps: isTrumps }) {
  if (owed) return { suit: owed.suit, width: Math.max(1, ...(owed.widths ?? [])) };
  // Before their turn, the lead is all that there is to go by.
  return { suit: isTrumps ? "T" : plays[0].cards[0], width };
}

export class Selection extends EventTarget {
  /** In the order shown. @type {Held[]} */
  held = [];
  /** @type {Set<string>} */
  #chosen = new Set();
  /** The most copies that the first tap on a stack takes, and that any play could use. */
  #natural = Infinity;
  #most = Infinity;
  /** Stacks whose last first tap took fewer than the most. @type {Set<string>} */
  #tried = new Set();
  /** @type {number | undefined} */
  #roundId;
  /** The cards that the last tap took besides its own. @type {Set<string>} */
  #takenAlong = new Set();
  #setOwed = { suit: "", width: 1 };

  /** A choice outlives other seats' moves, but not a move of one's own or the round. @param {View} view @param {HandOrder} order */
  hold({ round, round_id: roundId, seat }, order = "falling") {
    const held = round ? inOrder(round.hand, round, order) : [];
    if (
      (held.length !== this.held.length && round?.phase !== "dealing") ||
      roundId !== this.#roundId
    )
      [this.#chosen, this.#tried] = [new Set(), new Set()];
    [this.held, this.#roundId] = [held, roundId];
    const trick = round?.trick?.plays.some((play) => play.seat === seat) ? undefined : round?.trick;
    this.#natural = trick?.width ?? Infinity;
    this.#most = trick ? splitCards(trick.plays[0].cards).length : Infinity;
    this.#setOwed = round && trick ? setOwed(round, trick) : { suit: "", width: 1 };
    if (round?.phase === "exchanging" && round.offers)
      this.#setOwed = { suit: "T", width: splitCards(round.offers[0].cards).length };
  }

  /** @param {boolean} areShared Whether identical cards share one. @returns {Stack[]} */
  stacks(areShared) {
    /** @type {Stack[]} */
    const stacks = [];
    for (const { key, card, suit } of this.held) {
      const last = stacks[stacks.length - 1];
      if (areShared && last?.card === card) last.keys.push(key);
      else stacks.push({ keys: [key], card, suit });
    }
    return stacks;
  }

  /** @param {Stack} stack */
  countIn(stack) {
    return stack.keys.filter((key) => this.has(key)).length;
  }

  /** The first tap takes the natural number, and each further one returns a copy. Once all are back, the next takes as many as could be played. @param {Stack} stack */
  tap(stack) {
    // Someone who taps each card of a pair means to have both.
    if (this.#takenAlong.delete(stack.keys[0]) && this.countIn(stack)) return;
    const set = this.#setOf(stack);
    if (set.length > 1) {
      this.choose([...this.keys, ...set]);
      this.#takenAlong = new Set(set.slice(1));
      return;
    }
    this.#takenAlong.clear();
    let count = this.countIn(stack) - 1;
    if (count < 0) {
      count = this.#tried.delete(stack.card) ? this.#most : this.#natural;
      if (count < Math.min(this.#most, stack.keys.length)) this.#tried.add(stack.card);
    }
    const others = this.keys.filter((key) => !stack.keys.includes(key));
    this.choose([...others, ...stack.keys.slice(0, count)]);
  }

  /** When a set is owed, the copies that one tap on a lone card of it takes. @param {Stack} stack */
  #setOf({ keys, card, suit }) {
    const copies = this.held.filter((each) => each.card === card).map(({ key }) => key);
    const isUntouched = !copies.some((key) => this.has(key));
    if (keys.length > 1 || suit !== this.#setOwed.suit || !isUntouched) return [];
    const set = [...new Set([...keys, ...copies])].slice(0, this.#setOwed.width);
    return this.#chosen.size + set.length <= this.#most ? set : [];
  }

  /** @param {string[]} before @param {Stack[]} stacks @param {boolean} isChoosing */
  sweep(before, stacks, isChoosing) {
    const swept = stacks.flatMap(({ keys }) => (isChoosing ? keys.slice(0, this.#natural) : keys));
    this.choose(isChoosing ? [...before, ...swept] : before.filter((key) => !swept.includes(key)));
  }

  get keys() {
    return [...this.#chosen];
  }

  get cards() {
    return this.held.filter(({ key }) => this.#chosen.has(key)).map(({ card }) => card);
  }

  /** Whether it has as many cards of the led suit as it could. The server judges the rest. */
  get followsSuit() {
    const inSuit = this.held.filter(({ suit }) => suit === this.#setOwed.suit);
    return inSuit.filter(({ key }) => this.has(key)).length >= Math.min(inSuit.length, this.#most);
  }

  /** @param {string} key */
  has(key) {
    return this.#chosen.has(key);
  }

  /** @param {Iterable<string>} keys */
  choose(keys) {
    this.#chosen = new Set(keys);
    this.dispatchEvent(new Event("change"));
  }

  /** Choose these cards, taking copies that are chosen already first, and keep these keys. @param {string[]} cards @param {string[]} [kept] */
  chooseCards(cards, kept = []) {
    const keys = [...new Set(cards)].flatMap((card) => {
      const copies = this.held.filter((each) => each.card === card).map(({ key }) => key);
      copies.sort((one, other) => Number(this.has(other)) - Number(this.has(one)));
      return copies.slice(0, cards.filter((each) => each === card).length);
    });
    this.choose([...keys, ...kept]);
  }
}
