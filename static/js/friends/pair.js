/** Takes whoever has asked a friend to be their partner to the table, or says that no answer came. */

import { byId } from "../dom.js";
import { follow } from "../feed.js";
import { keepLive } from "../live-parts.js";

const wasWaiting = "waiting" in byId("pairing").dataset;
follow("friends", keepLive(30_000));

new MutationObserver(() => {
  const table = document.getElementById("to-pairs-table")?.getAttribute("href");
  if (wasWaiting && table) location.assign(table);
  else if (wasWaiting) document.getElementById("no-answer")?.removeAttribute("hidden");
}).observe(/** @type {Node} */ (byId("pairing").parentNode), { childList: true });
