/** Buttons that copy the address in their `data-copy`. */

import { copyText } from "./clipboard.js";
import { _ } from "./i18n.js";

for (const button of document.querySelectorAll("[data-copy]"))
  button.addEventListener("click", () => {
    if (copyText(location.origin + button.getAttribute("data-copy")))
      button.textContent = _("Copied");
  });
