/** Buttons that copy the address in their `data-copy`. */

import { copyText } from "./clipboard.js";
import { _ } from "./i18n.js";

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy]");
  if (button && copyText(location.origin + button.getAttribute("data-copy")))
    button.textContent = _("Copied");
});
