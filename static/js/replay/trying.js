/** *Try again from here*: the form is kept at the position and the seat in view. */

/** @import { View } from "../table/protocol.js" */
import { byId } from "../dom.js";
import { nameOf } from "../table/people.js";

export function mountTrying() {
  const step = /** @type {HTMLInputElement} */ (byId("try-step"));
  const seat = /** @type {HTMLSelectElement} */ (byId("try-seat"));
  const opener = /** @type {HTMLButtonElement | null} */ (document.getElementById("try-again"));

  /** @param {View} view Its `seq` is the position. @param {boolean} isPlayable */
  return (view, isPlayable) => {
    if (opener) opener.disabled = !isPlayable;
    if (byId("trying").hasAttribute("open")) return;
    step.value = String(view.seq);
    seat.replaceChildren(...view.seats.map((_each, at) => new Option(nameOf(view, at), `${at}`)));
    seat.value = String(view.seat);
  };
}
