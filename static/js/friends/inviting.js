/** A private table's dialog for inviting friends. The server draws its list, and again after each press. */

import { byId } from "../dom.js";
import { pageIn } from "../polling.js";
import { post } from "../post.js";

const dialog = byId("inviting");
const address = dialog.dataset.source ?? "";

/** @param {Response | null} response */
async function show(response) {
  const fresh = response?.ok && (await pageIn(response)).getElementById("friends-list");
  if (fresh) byId("friends-list").replaceWith(fresh);
}

for (const opener of document.querySelectorAll("[data-opens=inviting]"))
  opener.addEventListener("click", () => fetch(address).then(show, () => null));
dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  show(await post(address, new FormData(/** @type {HTMLFormElement} */ (event.target))));
});
