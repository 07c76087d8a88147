/** Buttons that open and close the page's dialogs. */

export function mountDialogs() {
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const button = target.closest("button");
    if (button?.matches("[data-closes], [data-opens]")) button.closest("dialog")?.close();
    const dialog = document.getElementById(button?.dataset.opens ?? "");
    if (dialog instanceof HTMLDialogElement) dialog.showModal();
  });
}

/** Whether a key is meant for the cards, and not for the browser or for something open over them. @param {KeyboardEvent} event */
export function isForTheTable({ ctrlKey, metaKey, altKey, repeat }) {
  const isCovered = document.querySelector("dialog[open], [popover]:popover-open");
  return !(ctrlKey || metaKey || altKey || repeat || isCovered);
}

/** A letter in capitals. On a keyboard with no Latin letters, the one that its place has. @param {KeyboardEvent} event */
export function latinKey({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  return code.startsWith("Key") ? code.slice("Key".length) : key;
}
