/** Choosing cards: a tap, a sweep, or the keyboard. */

/** @import { Selection } from "./selection.js" */

/** @param {HTMLElement} hand @param {Selection} selection */
export function mountHandInput(hand, selection) {
  /** @type {{from: number, isChoosing: boolean, before: Set<string>} | null} */
  let sweep = null;

  /** @param {EventTarget | null} target */
  function indexOf(target) {
    const key = target instanceof Element ? target.closest("button")?.dataset.key : undefined;
    return selection.held.findIndex((each) => each.key === key);
  }

  /** Cards that a sweep has backed away from return to what they were. @param {number} to */
  function sweepTo(to) {
    if (!sweep || to < 0) return;
    const { from, isChoosing, before } = sweep;
    const keys = selection.held.map(({ key }) => key);
    const swept = keys.slice(Math.min(from, to), Math.max(from, to) + 1);
    const chosen = keys.filter((key) => (swept.includes(key) ? isChoosing : before.has(key)));
    selection.choose(chosen);
  }

  hand.addEventListener("pointerdown", (event) => {
    const from = indexOf(event.target);
    if (from < 0 || event.button !== 0) return;
    const before = new Set(selection.keys);
    sweep = { from, isChoosing: !before.has(selection.held[from].key), before };
    sweepTo(from);
  });
  hand.addEventListener("pointermove", (event) => {
    if (sweep) sweepTo(indexOf(document.elementFromPoint(event.clientX, event.clientY)));
  });
  for (const ending of ["pointerup", "pointercancel"])
    addEventListener(ending, () => (sweep = null));

  // A click that no pointer made comes from the space bar or a screen reader.
  hand.addEventListener("click", (event) => {
    const held = selection.held[indexOf(event.target)];
    if (held && event.detail === 0) selection.toggle(held.key);
  });

  hand.addEventListener("keydown", (event) => {
    const at = indexOf(event.target);
    const { held } = selection;
    if (at < 0) return;
    const startOf = (/** @type {number} */ index) =>
      held.findIndex(({ suit }) => suit === held[index]?.suit);
    const nextSuit = held.findIndex(({ suit }, index) => index > at && suit !== held[at].suit);
    const to = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: startOf(at - 1),
      ArrowDown: nextSuit,
      Home: 0,
      End: held.length - 1,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    /** @type {HTMLElement | undefined} */ (hand.children[to])?.focus();
  });
}
