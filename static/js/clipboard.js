import { element } from "./dom.js";

/** The clipboard API is missing on plain HTTP, where this still works. @param {string} text */
export function copyText(text) {
  const [field, focused] = [element("textarea", "unseen", text), document.activeElement];
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied;
}
