/** Gives each form that asks for a password a box that shows what is typed. */

const words = document.querySelector("[data-show-typing]")?.getAttribute("data-show-typing") ?? "";

for (const form of document.forms) {
  const fields = [...form.querySelectorAll("input")].filter(({ type }) => type === "password");
  if (!fields.length) continue;
  const box = Object.assign(document.createElement("input"), { type: "checkbox" });
  const label = Object.assign(document.createElement("label"), { className: "check show-typing" });
  label.append(box, words);
  fields[fields.length - 1].after(label);
  const apply = () => fields.forEach((field) => (field.type = box.checked ? "text" : "password"));
  // A phone would otherwise correct a password that it can read, and learn it.
  for (const field of fields) {
    field.spellcheck = false;
    field.setAttribute("autocapitalize", "none");
    field.setAttribute("autocorrect", "off");
  }
  box.addEventListener("change", apply);
  // A browser remembers what was sent from a text field.
  form.addEventListener("submit", () => {
    box.checked = false;
    apply();
  });
}
