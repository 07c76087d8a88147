/** Asking the server again: never twice at once, and less often while it is refusing. */

const LEAST_GAP_MS = 1000;
const LONGEST_BACKOFF_MS = 60_000;

/**
 * Gives a function that asks as soon as is polite.
 * @param {() => Promise<Response> | null} ask Gives null while there is nothing to ask.
 * @param {(response: Response) => Promise<void>} hear
 * @param {number} everyMs How often to ask unprompted, or 0 for never.
 */
export function poll(ask, hear, everyMs) {
  let [timer, notBefore, backoffMs] = [0, 0, 0];
  let [isAsking, isWanted] = [false, false];

  function plan() {
    clearTimeout(timer);
    const waitMs = Math.max(notBefore - performance.now(), isWanted ? 0 : everyMs);
    if (!isAsking && (isWanted || everyMs)) timer = setTimeout(look, waitMs);
  }

  async function look() {
    [isAsking, isWanted] = [true, false];
    try {
      const response = await ask();
      if (response && response.status >= 500) throw new Error("busy");
      if (response && response.status !== 204) await hear(response);
      backoffMs = 0;
      if (response) notBefore = performance.now() + LEAST_GAP_MS;
    } catch {
      backoffMs = Math.min(2 * backoffMs || 2 * LEAST_GAP_MS, LONGEST_BACKOFF_MS);
      notBefore = performance.now() + backoffMs * (1 + Math.random() / 2);
      isWanted = true;
    }
    isAsking = false;
    plan();
  }

  plan();
  return () => {
    isWanted = true;
    plan();
  };
}

/** @param {Response} response */
export async function pageIn(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}
