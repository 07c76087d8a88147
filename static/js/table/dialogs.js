/** Buttons that open and close the page's dialogs. */

import { byId } from "../dom.js";
import dialogPolyfill from "../../vendor/dialog-polyfill.esm.js";

export function mountDialogs() {
  // For Safari before 15.4. It leaves a browser's own dialogs alone.
  for (const dialog of document.querySelectorAll("dialog")) dialogPolyfill.registerDialog(dialog);
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const button = target.closest("button");
    if (button?.matches("[data-closes], [data-opens]")) button.closest("dialog")?.close();
    const id = button?.dataset.opens;
    if (id) /** @type {HTMLDialogElement} */ (byId(id)).showModal();
  });
}

/** Whether a key is meant for the cards, and not for the browser or for something open over them. @param {KeyboardEvent} event */
export function isForTheTable({ ctrlKey, metaKey, altKey, repeat, target }) {
  const isChatting = target instanceof Element && target.closest("#chat");
  const isCovered = isChatting || document.querySelector("dialog[open]");
  return !(ctrlKey || metaKey || altKey || repeat || isCovered);
}

/** A letter in capitals. On a keyboard with no Latin letters, the one that its place has. @param {KeyboardEvent} event */
export function latinKey({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return code.startsWith("Key") ? code.slice("Key".length) : key;
}
