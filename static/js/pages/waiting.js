/** A visitor who is waiting for a seat gets the page again once it offers one. */

import { pageIn, poll } from "../polling.js";

const LOOK_EVERY_MS = 2000;

/** @param {Response} response */
async function hear(response) {
  const page = await pageIn(response);
  if (!page.querySelector("[data-waiting]")) location.replace(location.href);
}

poll(() => (document.hidden ? null : fetch(location.href)), hear, LOOK_EVERY_MS);
