/** Django's catalog, which `words.js` loads first, with `{name}` placeholders. */

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
function fill(text, values) {
  return text.replace(/\{(\w+)\}/g, (_match, name) => String(values[name]));
}

/** @param {string} text @param {Values} [values] */
export function _(text, values = {}) {
  return fill(django.gettext(text), values);
}

/** `{n}` is the count. @param {string} one @param {string} many @param {number} n @param {Values} [values] */
export function ngettext(one, many, n, values = {}) {
  return fill(django.ngettext(one, many, n), { n, ...values });
}

/** "a, b and c". @param {string[]} items */
export function listOf(items) {
  return new Intl.ListFormat(document.documentElement.lang).format(items);
}

/** As a clock shows it: `1:05`. @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
