/** Tells a table that waits for four whether anyone is at this page, so that no empty chair is dealt in. */

/** @import { Ask, View } from "../protocol.js" */

const IDLE_MS = 60_000;
let touchedAt = performance.now();

export function isHere() {
  return !document.hidden && performance.now() < touchedAt + IDLE_MS;
}

/** @param {Ask} ask */
export function mountAttendance(ask) {
  /** @type {View | undefined} */
  let view;
  let isAsking = false;

  async function report() {
    if (isAsking || view?.stage !== "gathering" || view.watching) return;
    if (isHere() === Boolean(view.seats[view.seat]?.ready)) return;
    isAsking = true;
    await ask({ type: isHere() ? "ready" : "step_away" });
    isAsking = false;
  }

  function touch() {
    touchedAt = performance.now();
    report();
  }
  // A click, so that a tap on a button acts before the table is dealt under it.
  for (const gesture of ["click", "keyup"]) addEventListener(gesture, touch);
  document.addEventListener("visibilitychange", touch);
  setInterval(report, 1000);

  return (/** @type {View} */ next) => (view = next);
}
