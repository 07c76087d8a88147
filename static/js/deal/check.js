/** "Check this deal". */

import { splitCards } from "../cards/names.js";
import { byId, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { hashSeen } from "./memory.js";
import { pilesOf, seedHash } from "./shuffle.js";

/** @type {{round: number, decks: number, seats: number, banker: number | null, seed: string, hash: string, piles: string[]}} */
const proof = JSON.parse(byId("proof").textContent ?? "");

function fault() {
  const hash = seedHash(proof.seed);
  if (hash !== proof.hash || hash !== (hashSeen(proof.round) ?? hash))
    return _("Failed: the seed does not match the hash from before the deal.");
  const isSame = pilesOf(proof.seed, proof.decks, proof.banker, proof.seats).every(
    (pile, at) => pile.sort().join() === splitCards(proof.piles[at]).sort().join(),
  );
  return isSame ? "" : _("Failed: the seed does not deal the cards of this round.");
}

byId("check-deal").addEventListener("click", () => {
  const passed = hashSeen(proof.round)
    ? _(
        "Passed. The seed deals exactly these cards, and matches the hash that this browser saw before the deal.",
      )
    : _(
        "Passed. The seed deals exactly these cards, and matches the hash that the site stored before the deal.",
      );
  const found = fault();
  byId("verdict").className = found ? "loss" : "gain";
  setText(byId("verdict"), found || passed);
});
