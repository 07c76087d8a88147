/** Keeps a form's other choices to those that its number of seats allows. The server checks them. */

import { byId, within } from "../dom.js";

/** @param {HTMLFormElement} form @param {EventTarget | null | undefined} changed */
export function fitToSeats(form, changed) {
  const seats = Number(form.dataset.seats);
  /** @type {{seats: number, kind: string, decks: number[], usual: number}[]} */
  const offers = JSON.parse(byId("offers").textContent ?? "");
  const fitting = offers.filter((each) => each.seats === seats);
  const { kind, decks, usual } =
    fitting.find((each) => each.kind === form.dataset.sides) ?? fitting[0];
  form.dataset.game = seats === 4 ? "standard" : kind;
  within(form, ".field-sides").hidden = fitting.length < 2;

  /** @param {string} name @param {string | number} value @returns {Partial<HTMLInputElement>} */
  const radio = (name, value) =>
    /** @type {HTMLInputElement} */ (form.querySelector(`[name=${name}][value="${value}"]`)) ?? {};
  if (changed === radio("seats", seats)) radio("decks", usual).checked = true;
  radio("decks", 2).disabled = !decks.includes(2) && !radio("decks", 2).checked;
  if (seats > 4 && radio("bots", "master").checked) radio("bots", "club").checked = true;
  radio("bots", "master").disabled = seats > 4;

  form.querySelectorAll(".seat-levels > *").forEach((field, at) => {
    field.toggleAttribute("hidden", at >= (kind === "fixed_sides" ? 1 : seats - 1));
  });
  const banker = /** @type {HTMLSelectElement | null} */ (form.querySelector("[name=banker_seat]"));
  for (const option of banker?.options ?? []) option.disabled = Number(option.value) >= seats;
  if (banker && Number(banker.value) >= seats) banker.value = "";
}
