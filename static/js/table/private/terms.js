/** The page is drawn for one set of terms, so it loads again when the host changes them. */

/** @import { View } from "../protocol.js" */
import { byId } from "../../dom.js";

/** @param {View} view */
export function showTerms({ terms_changes: changes = 0, stage }) {
  // Seats that came or went change them at the deal, which must not be missed.
  if (changes > Number(document.body.dataset.termsChanges) && stage !== "round") location.reload();
  byId("terms-changed").hidden = !changes;
}
