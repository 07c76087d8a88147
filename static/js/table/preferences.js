/** The player's settings, which are saved to their account as they change. */

import { byId } from "../dom.js";
import { post } from "../post.js";

/** @typedef {{sound: boolean, four_colours: boolean, play_forced: boolean, muted: number[]}} Preferences */

/** @type {Preferences} */
export const preferences = JSON.parse(byId("preferences").textContent ?? "");

/** A spectator with no account keeps them for this page only. @param {Partial<Preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  document.body.classList.toggle("four-colours", preferences.four_colours);
  const url = document.body.dataset.preferences;
  if (url) post(url, JSON.stringify(changes));
}

export function mountSettings() {
  for (const box of byId("settings").querySelectorAll("input"))
    box.addEventListener("change", () => prefer({ [box.name]: box.checked }));
}
