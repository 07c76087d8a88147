/** The buttons of the sheet of sign-in links. */

import { copyText } from "../clipboard.js";

document.getElementById("print")?.addEventListener("click", () => print());

for (const button of document.querySelectorAll(".copy"))
  button.addEventListener("click", () => {
    if (copyText(button.previousElementSibling?.textContent ?? ""))
      button.textContent = button.getAttribute("data-copied");
  });
