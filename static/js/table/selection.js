/** The cards in hand and which of them are chosen. It knows nothing of how they are drawn. */

/** @import { Round, View } from "./protocol.js" */
import { splitCards } from "../cards/names.js";

/** @typedef {{key: string, card: string, suit: string}} Held */
/** What one button stands for: a card, or all its copies. @typedef {{keys: string[], card: string, suit: string}} Stack */

/** Trumps, then side suits in alternating colours. @param {Round} round */
export function suitsInOrder({ trump }) {
  /** @type {Record<string, string>} */
  const bySuit = { S: "THCD", H: "TSDC", C: "THSD", D: "TSHC" };
  return [...(trump ? bySuit[trump] : "TSHCD")];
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

  /** A choice outlives other seats' moves, but not a move of one's own. @param {View} view */
  hold({ round, seat }) {
    const held = (round ? suitsInOrder(round) : []).flatMap((suit) =>
      splitCards(round?.hand[suit]).map((card, at, all) => ({
        key: `${card}${at - all.indexOf(card)}`,
        card,
        suit,
      })),
    );
    if (held.length < this.held.length) [this.#chosen, this.#tried] = [new Set(), new Set()];
    this.held = held;
    const trick = round?.trick?.plays.some((play) => play.seat === seat) ? undefined : round?.trick;
    this.#natural = trick?.width ?? Infinity;
    this.#most = trick ? splitCards(trick.plays[0].cards).length : Infinity;
  }

  /** @param {boolean} areShared Whether identical cards share one. @returns {Stack[]} */
  stacks(areShared) {
    /** @type {Stack[]} */
    const stacks = [];
    for (const { key, card, suit } of this.held) {
      const last = stacks.at(-1);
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
    let count = this.countIn(stack) - 1;
    if (count < 0) {
      count = this.#tried.delete(stack.card) ? this.#most : this.#natural;
      if (count < Math.min(this.#most, stack.keys.length)) this.#tried.add(stack.card);
    }
    const others = this.keys.filter((key) => !stack.keys.includes(key));
    this.choose([...others, ...stack.keys.slice(0, count)]);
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
