/** Reading the card notation, and naming cards in the player's language. */

import { _ } from "../i18n.js";

export const RANKS = "23456789TJQKA";
export const SUITS = "SHCD";

/** @param {string | undefined} text */
export function splitCards(text) {
  return text ? text.split(" ") : [];
}

/** @param {string} card */
export function isJoker(card) {
  return card === "BJ" || card === "LJ";
}

/** @param {string} rank */
export function rankLabel(rank) {
  return rank === "T" ? "10" : rank;
}

/** What is printed on the card, for marking it and for the tray's total. @param {string} card */
export function pointsOf(card) {
  return { 5: 5, T: 10, K: 10 }[card[1]] ?? 0;
}

/** @param {string | null} suit A suit's letter, T for trumps, or null for no-trump. */
export function suitName(suit) {
  if (!suit) return _("No-trump");
  return { S: _("spades"), H: _("hearts"), C: _("clubs"), D: _("diamonds") }[suit] ?? _("trumps");
}

/** @param {string} card */
export function cardName(card) {
  if (isJoker(card)) return card === "BJ" ? _("big joker") : _("little joker");
  return _("{rank} of {suit}", { rank: rankLabel(card[1]), suit: suitName(card[0]) });
}

/** What is left of some cards once others are taken out. @param {string[]} cards @param {string[]} others */
export function less(cards, others) {
  const rest = [...cards];
  for (const card of others) if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  return rest;
}
