/** What the player is told of the connection. */

/** @import { Link } from "./protocol.js" */
import { byId } from "../dom.js";

/** @param {() => void} reconnect */
export function mountLink(reconnect) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("ended"));
  let hasEnded = false;
  // A browser lets Esc close any dialog in the end, and behind this one nothing works.
  dialog.addEventListener("close", () => hasEnded && !dialog.open && dialog.showModal());
  byId("play-here").addEventListener("click", reconnect);

  /** @param {Link} link */
  return (link) => {
    if (document.body.dataset.link === link) return;
    document.body.dataset.link = link;
    hasEnded = false;
    for (const part of dialog.querySelectorAll("section")) {
      part.hidden = part.dataset.link !== link;
      hasEnded ||= !part.hidden;
    }
    if (dialog.open) dialog.close();
    if (hasEnded) dialog.showModal();
  };
}
