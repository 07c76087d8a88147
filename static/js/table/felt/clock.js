/** The one running clock, shown by whoever it runs for. The server sends the time left. */

/** @import { View } from "../protocol.js" */
import { byId, setText, within } from "../../dom.js";
import { isMe } from "../people.js";
import { seatNode } from "./seats.js";

const URGENT_SECONDS = 5;

export function mountClock() {
  /** @type {HTMLElement | null} */
  let face = null;
  let endsAt = 0;
  let reserveMs = 0;

  function tick() {
    if (!face) return;
    const leftMs = Math.max(0, endsAt - performance.now());
    const [turn, reserve] = [leftMs - reserveMs, Math.min(leftMs, reserveMs)].map((ms) =>
      Math.ceil(ms / 1000),
    );
    setText(face, String(turn > 0 ? turn : reserve));
    face.dataset.reserve = turn > 0 && reserve ? `+${reserve}` : "";
    face.classList.toggle("is-urgent", turn <= URGENT_SECONDS && face.id !== "fill-clock");
  }
  setInterval(tick, 200);

  /** @param {View} view */
  return (view) => {
    if (face) face.hidden = true;
    face = view.clock ? faceFor(view) : null;
    if (!face || !view.clock) return;
    face.hidden = false;
    endsAt = performance.now() + view.clock.ms;
    reserveMs = view.clock.reserve_ms ?? 0;
    tick();
  };
}

/** @param {View} view */
function faceFor(view) {
  if (view.stage === "gathering") return byId("fill-clock");
  if (view.stage !== "round") return byId("ready-clock");
  const seat = view.round?.to_move;
  if (isMe(view, seat)) return byId("my-clock");
  return seat === undefined ? byId("window-clock") : within(seatNode(view, seat), ".clock");
}
