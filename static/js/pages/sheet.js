/** The buttons of the sheet of sign-in links. */

import { copyAndSay } from "../clipboard.js";

document.getElementById("print")?.addEventListener("click", () => print());

for (const button of document.querySelectorAll(".copy"))
  button.addEventListener("click", () => {
    const link = button.previousElementSibling?.textContent ?? "";
    copyAndSay(link, button, button.getAttribute("data-copied") ?? "");
  });
