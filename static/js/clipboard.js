import { element, setText } from "./dom.js";

const COPIED_MS = 2000;

/** The clipboard API is missing on plain HTTP, where this still works. @param {string} text */
function copyText(text) {
  const [field, focused] = [element("textarea", "unseen", text), document.activeElement];
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}

/** Copies the text, and has a button's label say so for a moment. @param {string} text @param {Element} label @param {string} copied */
export function copyAndSay(text, label, copied) {
  const usual = label.textContent ?? "";
  if (!copyText(text) || usual === copied) return;
  setText(label, copied);
  setTimeout(setText, COPIED_MS, label, usual);
}
