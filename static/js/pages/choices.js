/** Copies each chosen radio button to its form's data, so that styles can hide what does not apply. */

import { fitToSeats } from "./seat-choices.js";

for (const form of document.querySelectorAll("form")) {
  /** @param {Event} [event] */
  const copy = (event) => {
    for (const input of form.querySelectorAll("input"))
      if (input.type === "radio" && input.checked) form.dataset[input.name] = input.value;
    if (form.dataset.seats) fitToSeats(form, event?.target);
    form.querySelectorAll("summary .chosen").forEach(listChosen);
  };
  form.addEventListener("change", copy);
  addEventListener("pageshow", copy);
  copy();
}

/** Names what is chosen in a fold beside its heading. @param {Element} list */
function listChosen(list) {
  const labels = [...(list.closest("details")?.querySelectorAll("input:checked + span") ?? [])];
  const names = labels.map((label) => (label.querySelector("strong") ?? label).textContent);
  list.textContent = names.join(" · ");
}
