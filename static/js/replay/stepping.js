/** Moving through a replay: by move, by trick, by the slider, or by itself. */

/** @import { Frame } from "./script.js" */
import { byId } from "../dom.js";
import { isForTheTable } from "../table/dialogs.js";

const [MOVE_MS, TRICK_MS] = [700, 1600];

/** Gives the function that goes to a position. @param {Frame[]} frames @param {(position: number) => void} show */
export function mountStepping(frames, show) {
  const slider = /** @type {HTMLInputElement} */ (byId("position"));
  const last = frames.length - 1;
  /** Where no trick is half played. */
  const rests = [...frames.keys()].filter((at) => !frames[at].round.trick || at === last);
  let position = 0;
  let timer = 0;
  slider.max = String(last);

  /** @param {number} to */
  function go(to, isRunning = false) {
    position = Math.max(0, Math.min(last, to));
    slider.value = String(position);
    clearTimeout(timer);
    const wait = rests.includes(position) ? TRICK_MS : MOVE_MS;
    timer = isRunning && position < last ? setTimeout(go, wait, position + 1, true) : 0;
    byId("run").setAttribute("aria-pressed", String(timer > 0));
    show(position);
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    "trick-back": () => go(Math.max(0, ...rests.filter((at) => at < position))),
    "step-back": () => go(position - 1),
    run: () => (timer ? go(position) : go(position < last ? position + 1 : 0, true)),
    "step-on": () => go(position + 1),
    "trick-on": () => go(rests.find((at) => at > position) ?? last),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const isFree = !(event.target instanceof Element && event.target.matches("input, select"));
    const button = document.querySelector(
      `#stepping [aria-keyshortcuts="${CSS.escape(event.key)}"]`,
    );
    if (isFree && button && isForTheTable(event)) actions[button.id]();
  });
  return go;
}
