/** The hashes that this browser was shown before its deals, kept so that no server can swap one. */

const KEY = "seed hashes";
const MOST_KEPT = 500;

/** @returns {[number, string][]} */
function recall() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {number} round */
export function hashSeen(round) {
  return recall().find(([each]) => each === round)?.[1];
}

/** @param {number} round @param {string} hash */
export function rememberHash(round, hash) {
  const others = recall().filter(([each]) => each !== round);
  try {
    localStorage.setItem(KEY, JSON.stringify([...others, [round, hash]].slice(-MOST_KEPT)));
  } catch {
    // Without storage, the check falls back on the hash that the server stored.
  }
}
