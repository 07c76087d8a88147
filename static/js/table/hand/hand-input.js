/** Choosing cards: a tap, a sweep, or the keyboard. A flick upwards asks to play them. */

/** @import { Selection, Stack } from "./selection.js" */

/** A flick rises more than a row of cards, this quickly, and goes more up than across. */
const [FLICK_PX, FLICK_MS] = [50, 450];
/** A finger that has risen less than this is not yet flicking. */
const RESTING_PX = 12;

/**
 * @typedef {object} Touch One finger, from the card on which it came down.
 * @property {number} pointerId
 * @property {number} from
 * @property {boolean} isChoosing
 * @property {string[]} before The choice as its coming down left it.
 * @property {string[] | null} flicked What a flick would play. After a sweep there can be none.
 * @property {number} x
 * @property {number} y
 * @property {number} restedAt When it was last level with where it came down.
 */

/** @param {HTMLElement} hand @param {Selection} selection @param {() => Stack[]} shown */
export function mountHandInput(hand, selection, shown) {
  /** @type {Touch | null} */
  let sweep = null;

  /** @param {EventTarget | null} target */
  function indexOf(target) {
    const key = target instanceof Element ? target.closest("button")?.dataset.key : undefined;
    return shown().findIndex(({ keys }) => keys[0] === key);
  }

  /** @param {number} at */
  function rowOf(at) {
    const node = /** @type {HTMLElement | undefined} */ (hand.children[at]);
    return node?.dataset.row;
  }

  /** Cards that a sweep has backed away from return to what they were. @param {Touch} touch @param {number} to */
  function sweepTo({ from, isChoosing, before }, to) {
    if (to < 0 || rowOf(to) !== rowOf(from)) return;
    const swept = to < from ? shown().slice(to, from) : shown().slice(from + 1, to + 1);
    selection.sweep(before, swept, isChoosing);
  }

  hand.addEventListener("pointerdown", (event) => {
    const { pointerId, clientX: x, clientY: y, timeStamp: restedAt } = event;
    const from = indexOf(event.target);
    if (from < 0 || event.button !== 0) return;
    const [isChoosing, chosen] = [!selection.countIn(shown()[from]), selection.keys];
    selection.tap(shown()[from]);
    const before = selection.keys;
    sweep = {
      pointerId,
      from,
      isChoosing,
      before,
      flicked: isChoosing ? before : chosen,
      x,
      y,
      restedAt,
    };
  });
  hand.addEventListener("pointermove", ({ pointerId, clientX, clientY, timeStamp }) => {
    if (sweep?.pointerId !== pointerId) return;
    const to = indexOf(document.elementFromPoint(clientX, clientY));
    if (sweep.y - clientY < RESTING_PX) {
      sweep.restedAt = timeStamp;
      if (to !== sweep.from) sweep.flicked = null;
    }
    sweepTo(sweep, to);
  });
  // Chromium takes a quick stroke for a fling despite `touch-action`, and drops the tap that follows.
  hand.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  addEventListener("pointercancel", () => (sweep = null));
  addEventListener("pointerup", (event) => {
    if (sweep?.pointerId !== event.pointerId) return;
    if (sweep.flicked && isFlick(sweep, event)) {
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

/** @param {Touch} touch @param {PointerEvent} lifting */
function isFlick({ x, y, restedAt }, { clientX, clientY, timeStamp }) {
  const isUpwards = y - clientY > Math.max(FLICK_PX, 1.5 * Math.abs(clientX - x));
  return isUpwards && timeStamp - restedAt < FLICK_MS;
}
