/**
 * Keeps the parts of a page that are marked `data-live` as the server now has them. A part that
 * holds a form gives the mark a value, and is left alone for as long as that stays the same.
 */

import { onVisible } from "./dom.js";
import { pageIn, poll } from "./polling.js";

/** Gives a function that brings them up to date. @param {number} everyMs */
export function keepLive(everyMs) {
  const refresh = poll(ask, replaceParts, everyMs);
  onVisible(refresh);
  return refresh;
}

function ask() {
  // A costly page names its revision, and answers 204 while that is still the latest.
  const revision = document.querySelector("[data-revision]")?.getAttribute("data-revision");
  const headers = { "X-Revision": revision ?? "" };
  return document.hidden ? null : fetch(location.href, { headers });
}

/** @param {Response} response */
async function replaceParts(response) {
  if (!response.ok) return;
  const page = await pageIn(response);
  for (const part of document.querySelectorAll("[data-live]")) {
    const [fresh, key] = [page.getElementById(part.id), part.getAttribute("data-live")];
    if (fresh && (key ? key !== fresh.dataset.live : !fresh.isEqualNode(part)))
      part.replaceWith(fresh);
  }
}
