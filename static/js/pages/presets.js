/** A preset loads the form afresh. This keeps the name that a guest has typed. */

const field = document.querySelector("input[name=name]");
if (field instanceof HTMLInputElement) {
  field.value ||= sessionStorage.getItem("typed-name") ?? "";
  sessionStorage.removeItem("typed-name");
  for (const link of document.querySelectorAll(".presets a"))
    link.addEventListener("click", () => sessionStorage.setItem("typed-name", field.value));
}
