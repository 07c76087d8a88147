/** The player's settings, which are saved to their account as they change. */

import { byId, setText } from "./dom.js";
import { _ } from "./i18n.js";
import { post } from "./post.js";

/**
 * @typedef {object} Preferences
 * @property {boolean} sound
 * @property {boolean} sound_cards
 * @property {boolean} sound_turn
 * @property {boolean} sound_moments
 * @property {boolean} sound_chat
 * @property {boolean} voice
 * @property {boolean} four_colours
 * @property {boolean} large_type
 * @property {boolean} tiles
 * @property {"falling" | "rising" | "mirrored"} hand_order
 * @property {"slow" | "normal" | "fast"} animation_speed
 * @property {boolean} play_forced
 * @property {number[]} muted
 */

/** @type {Preferences} */
export const preferences = JSON.parse(byId("preferences").textContent ?? "");

/** Saves go one at a time, so that the last change is the one that is kept. @type {Promise<unknown>} */
let saving = Promise.resolve();

/**
 * Applies the changes, and gives whether they were stored.
 * A spectator with no account keeps them for this page only.
 * @param {Partial<Preferences>} changes
 */
export async function prefer(changes) {
  Object.assign(preferences, changes);
  const root = document.documentElement;
  root.classList.toggle("four-colours", preferences.four_colours);
  root.classList.toggle("large-type", preferences.large_type);
  root.dataset.animation = preferences.animation_speed;
  document.dispatchEvent(new Event("preferences"));
  const url = document.body.dataset.preferences;
  if (!url) return true;
  const saved = saving.then(() => post(url, JSON.stringify(changes)));
  saving = saved;
  return Boolean((await saved)?.ok);
}

export function mountSettings() {
  for (const input of byId("settings").querySelectorAll("input"))
    input.addEventListener("change", async () => {
      const value = input.type === "checkbox" ? input.checked : input.value;
      const isSaved = await prefer({ [input.name]: value });
      setText(byId("unsaved"), isSaved ? "" : _("That was not saved. Check your connection."));
    });
}
