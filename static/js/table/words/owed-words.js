/** What a follower owes, in words: "4 hearts, with two pairs". */

/** @import { Owed } from "../protocol.js" */
import { suitName } from "../../cards/names.js";
import { _, listOf, ngettext } from "../../i18n.js";

/** @param {Owed} owed */
export function owedLine({ total, suit, in_suit: inSuit, widths = [], runs = [] }) {
  if (!inSuit) {
    return ngettext(
      "You have no {suit}: play any card.",
      "You have no {suit}: play any {n} cards.",
      total,
      {
        suit: suitName(suit),
      },
    );
  }
  const cards = cardsOf(suit, inSuit);
  if (inSuit < total) {
    return ngettext(
      "Play your last {cards}, and any other card.",
      "Play your last {cards}, and any {n} other cards.",
      total - inSuit,
      { cards },
    );
  }
  if (total === 2 && widths.length) return _("Play a pair of {suit}.", { suit: suitName(suit) });
  if (!widths.length) return _("Play {cards}.", { cards });
  return _("Play {cards}, with {sets}.", { cards, sets: setsOf(widths, runs) });
}

/** @param {string} suit @param {number} n */
function cardsOf(suit, n) {
  return (
    {
      S: ngettext("{n} spade", "{n} spades", n),
      H: ngettext("{n} heart", "{n} hearts", n),
      C: ngettext("{n} club", "{n} clubs", n),
      D: ngettext("{n} diamond", "{n} diamonds", n),
    }[suit] ?? ngettext("{n} trump", "{n} trumps", n)
  );
}

/** @param {number[]} widths @param {number[]} runs */
function setsOf(widths, runs) {
  const [quads, triples, pairs] = [4, 3, 2].map(
    (width) => widths.filter((each) => each === width).length,
  );
  const areAllPairs = pairs === widths.length;
  const lonePairs = areAllPairs ? pairs - runs.reduce((sum, run) => sum + run, 0) : pairs;
  const sets = listOf([
    ...(areAllPairs ? runs.map((length) => _("a tractor of {length} pairs", { length })) : []),
    ...(quads ? [ngettext("{n} quad", "{n} quads", quads)] : []),
    ...(triples ? [ngettext("{n} triple", "{n} triples", triples)] : []),
    ...(lonePairs ? [ngettext("{n} pair", "{n} pairs", lonePairs)] : []),
  ]);
  if (areAllPairs || !runs.length) return sets;
  return _("{sets} ({runs})", {
    sets,
    runs: listOf(runs.map((length) => _("{length} of them in a row", { length }))),
  });
}
