/** Choosing cards: a tap, a sweep, or the keyboard. A flick upwards asks to play them. */

/** @import { Selection, Stack } from "./selection.js" */

/** A flick rises this far, which is more than a row of cards, and more up than across. */
const FLICK_PX = 50;

/** @param {HTMLElement} hand @param {Selection} selection @param {() => Stack[]} shown */
export function mountHandInput(hand, selection, shown) {
  /** `before` is the choice as the first touch left it, and `flicked` what a flick would play. @type {{from: number, isChoosing: boolean, before: string[], flicked: string[], x: number, y: number} | null} */
  let sweep = null;

  /** @param {EventTarget | null} target */
  function indexOf(target) {
    const key = target instanceof Element ? target.closest("button")?.dataset.key : undefined;
    return shown().findIndex(({ keys }) => keys[0] === key);
  }

  /** @param {number} at */
  function rowOf(at) {
    const node = /** @type {HTMLElement | undefined} */ (hand.children[at]);
    return node?.style.getPropertyValue("--y");
  }

  /** Cards that a sweep has backed away from return to what they were. @param {number} to */
  function sweepTo(to) {
    if (!sweep || to < 0 || rowOf(to) !== rowOf(sweep.from)) return;
    const { from, isChoosing, before } = sweep;
    const swept = to < from ? shown().slice(to, from) : shown().slice(from + 1, to + 1);
    selection.sweep(before, swept, isChoosing);
  }

  hand.addEventListener("pointerdown", (event) => {
    const from = indexOf(event.target);
    if (from < 0 || event.button !== 0) return;
    const isChoosing = !selection.countIn(shown()[from]);
    const chosen = selection.keys;
    selection.tap(shown()[from]);
    const flicked = isChoosing ? selection.keys : chosen;
    sweep = {
      from,
      isChoosing,
      before: selection.keys,
      flicked,
      x: event.clientX,
      y: event.clientY,
    };
  });
  hand.addEventListener("pointermove", (event) => {
    if (sweep) sweepTo(indexOf(document.elementFromPoint(event.clientX, event.clientY)));
  });
  addEventListener("pointercancel", () => (sweep = null));
  addEventListener("pointerup", ({ clientX, clientY }) => {
    if (sweep && sweep.y - clientY > Math.max(FLICK_PX, 1.5 * Math.abs(clientX - sweep.x))) {
      selection.choose(sweep.flicked);
      hand.dispatchEvent(new Event("flick"));
    }
    sweep = null;
  });

  // A click that no pointer made comes from the space bar or a screen reader.
  hand.addEventListener("click", (event) => {
    const stack = shown()[indexOf(event.target)];
    if (stack && event.detail === 0) selection.tap(stack);
  });

  document.addEventListener("keydown", (event) => {
    const at = indexOf(event.target);
    if ((at < 0 && event.target !== document.body) || event.altKey || event.metaKey) return;
    const stacks = shown();
    const startOf = (/** @type {number} */ index) =>
      stacks.findIndex(({ suit }) => suit === stacks[index]?.suit);
    const to = {
      ArrowLeft: at < 0 ? stacks.length - 1 : at - 1,
      ArrowRight: at + 1,
      ArrowUp: startOf(Math.max(0, at - 1)),
      ArrowDown: stacks.findIndex(({ suit }, index) => index > at && suit !== stacks[at]?.suit),
      Home: 0,
      End: stacks.length - 1,
    }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    /** @type {HTMLElement | undefined} */ (hand.children[to])?.focus();
  });
}
