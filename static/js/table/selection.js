/** The cards in hand and which of them are chosen. It knows nothing of how they are drawn. */

/** @import { Round } from "./protocol.js" */
import { splitCards } from "../cards/names.js";

/** @typedef {{key: string, card: string, suit: string}} Held */

/** Trumps, then side suits in alternating colours. @param {Round} round */
function suitsInOrder({ trump }) {
  /** @type {Record<string, string>} */
  const bySuit = { S: "THCD", H: "TSDC", C: "THSD", D: "TSHC" };
  return [...(trump ? bySuit[trump] : "TSHCD")];
}

export class Selection extends EventTarget {
  /** In the order shown. @type {Held[]} */
  held = [];
  /** @type {Set<string>} */
  #chosen = new Set();

  /** A choice outlives other seats' moves, but not a move of one's own. @param {Round | undefined} round */
  hold(round) {
    const held = (round ? suitsInOrder(round) : []).flatMap((suit) =>
      splitCards(round?.hand[suit]).map((card, at, all) => ({
        key: `${card}${at - all.indexOf(card)}`,
        card,
        suit,
      })),
    );
    if (held.length < this.held.length) this.#chosen.clear();
    this.held = held;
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

  /** @param {string} key */
  toggle(key) {
    this.choose(this.has(key) ? this.keys.filter((each) => each !== key) : [...this.keys, key]);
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
