/** Buttons that copy the address in their `data-copy`, or the words in their `data-copy-text`. */

import { copyText } from "../clipboard.js";
import { _ } from "../i18n.js";

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy], [data-copy-text]");
  if (!(button instanceof HTMLElement)) return;
  const { copy: path, copyText: words } = button.dataset;
  if (copyText(words ?? location.origin + path)) button.textContent = _("Copied");
});
