/** For a player with friends, on every page: shows their invitations, and keeps the inbox's count. */

import { byId } from "../dom.js";
import { follow } from "../feed.js";
import { pageIn, poll } from "../polling.js";
import { post } from "../post.js";

const address = document.querySelector("[data-news]")?.getAttribute("data-news");
const box = byId("invitations");

/** @param {Response} response */
async function show(response) {
  const page = await pageIn(response);
  const [link, fresh] = ["to-inbox", "invitations"].map((id) => page.getElementById(id));
  if (!link || !fresh) return;
  document.getElementById("to-inbox")?.replaceWith(link);
  if (fresh.dataset.key === box.dataset.key) return;
  box.dataset.key = fresh.dataset.key;
  box.replaceChildren(...fresh.children);
}

const look = poll(() => fetch(`${address}?at=${encodeURIComponent(location.pathname)}`), show, 0);
let hasHeard = false;
follow("inbox", (revision) => {
  // Most pages open with nothing unread, and then there is nothing to fetch.
  if (revision !== null || hasHeard) look();
  hasHeard = true;
});

box.addEventListener("click", ({ target }) => {
  const form = target instanceof Element && target.closest("[data-dismisses]")?.closest("form");
  if (!form) return;
  post(form.action, "");
  form.remove();
});
