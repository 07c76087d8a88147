/** Keeps a form's other choices to those that its number of seats allows. The server checks them. */

import { within } from "./dom.js";

/** By the number of seats. @type {Record<number, number>} */
const USUAL_DECKS = { 4: 2, 5: 3, 6: 3, 7: 3, 8: 4 };

/** @param {HTMLFormElement} form @param {EventTarget | null | undefined} changed */
export function fitToSeats(form, changed) {
  const seats = Number(form.dataset.seats);
  const hasChoice = seats === 6 || seats === 8;
  const isFixed = hasChoice && form.dataset.sides === "fixed_sides";
  form.dataset.game = seats === 4 ? "standard" : isFixed ? "fixed_sides" : "finding_friends";
  within(form, ".field-sides").hidden = !hasChoice;

  /** @param {string} name @param {string | number} value @returns {Partial<HTMLInputElement>} */
  const radio = (name, value) =>
    /** @type {HTMLInputElement} */ (form.querySelector(`[name=${name}][value="${value}"]`)) ?? {};
  if (changed === radio("seats", seats)) radio("decks", USUAL_DECKS[seats]).checked = true;
  radio("decks", 2).disabled = seats > 6 && !radio("decks", 2).checked;
  if (seats > 4 && radio("bots", "master").checked) radio("bots", "club").checked = true;
  radio("bots", "master").disabled = seats > 4;

  form.querySelectorAll(".seat-levels > *").forEach((field, at) => {
    field.toggleAttribute("hidden", at >= (isFixed ? 1 : seats - 1));
  });
  for (const option of form.querySelectorAll("[name=banker_seat] option"))
    option.toggleAttribute("disabled", Number(option.getAttribute("value")) >= seats);
}
