/** Buttons that copy the address in their `data-copy`, or the words in their `data-copy-text`. */

import { copyAndSay } from "../clipboard.js";
import { _ } from "../i18n.js";

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-copy], [data-copy-text]");
  if (!(button instanceof HTMLElement)) return;
  const { copy: path, copyText: words } = button.dataset;
  copyAndSay(words ?? location.origin + path, button, _("Copied"));
});
