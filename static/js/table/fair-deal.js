/** The menu's "Check the deal": the hash from before the deal, and the seed after the round. */

/** @import { View } from "./protocol.js" */
import { hashSeen, rememberHash } from "../deal/memory.js";
import { byId, setText } from "../dom.js";
import { mayOpenRound } from "./people.js";

export function mountFairDeal() {
  /** @type {number | undefined} */
  let roundId;
  let hash = "";

  /** @param {View} view */
  return (view) => {
    if (view.round_id !== roundId) {
      roundId = view.round_id;
      if (roundId && view.seed_hash && view.round?.phase === "dealing")
        rememberHash(roundId, view.seed_hash);
      hash = hashSeen(roundId ?? 0) ?? "";
    }
    hash ||= view.seed_hash ?? "";
    setText(byId("deal-hash"), hash);
    setText(byId("seed"), view.seed ?? "");
    byId("hash-line").hidden = !hash;
    byId("seed-line").hidden = !view.seed;
    byId("to-check").hidden = !mayOpenRound(view);
    byId("to-check").setAttribute("href", `/rounds/${roundId}/#fair-deal`);
  };
}
