/** Copies each chosen radio button to its form's data, so that styles can hide what does not apply. */

for (const form of document.querySelectorAll("form")) {
  const copy = () => {
    for (const input of form.querySelectorAll("input"))
      if (input.type === "radio" && input.checked) form.dataset[input.name] = input.value;
  };
  form.addEventListener("change", copy);
  addEventListener("pageshow", copy);
  copy();
}
