/** The table's sounds, which the browser makes from notes. */

import { preferences } from "../../preferences.js";

/** Each note is its pitch in hertz, its start and its length in seconds. @type {Record<string, [OscillatorType, ...number[][]]>} */
// prettier-ignore
const TUNES = {
  card: ["triangle", [190, 0, 0.05]],
  declared: ["triangle", [523, 0, 0.16]],
  turn: ["triangle", [660, 0.06, 0.12], [880, 0.16, 0.2]],
  chat: ["sine", [988, 0, 0.08], [1319, 0.07, 0.12]],
  tractor: ["square", [82, 0, 0.08], [82, 0.1, 0.08], [98, 0.2, 0.08], [98, 0.3, 0.08], [392, 0.42, 0.3]],
  throw: ["triangle", [392, 0, 0.06], [494, 0.04, 0.06], [587, 0.08, 0.06], [784, 0.12, 0.18]],
  ruff: ["square", [147, 0, 0.06], [73, 0.03, 0.28]],
  over_ruff: ["square", [147, 0, 0.06], [73, 0.03, 0.15], [220, 0.17, 0.06], [110, 0.2, 0.3]],
  kitty: ["sine", [1319, 0, 0.12], [1568, 0.07, 0.12], [2093, 0.14, 0.12], [1568, 0.21, 0.12], [2637, 0.28, 0.35]],
  friend: ["sine", [523, 0, 0.14], [784, 0.14, 0.14], [659, 0.28, 0.14], [1047, 0.42, 0.35]],
  bank: ["triangle", [392, 0, 0.12], [523, 0.12, 0.12], [659, 0.24, 0.4]],
  shutout: ["sine", [131, 0, 1.1], [197, 0, 0.9], [311, 0, 0.6], [415, 0, 0.4]],
  series: ["triangle", [523, 0, 0.12], [587, 0.12, 0.12], [659, 0.24, 0.12], [784, 0.36, 0.12], [880, 0.48, 0.12], [1047, 0.6, 0.6], [784, 0.6, 0.6]],
  win: ["triangle", [523, 0, 0.15], [659, 0.13, 0.15], [784, 0.26, 0.15], [1047, 0.39, 0.4]],
  loss: ["triangle", [392, 0, 0.22], [311, 0.2, 0.4]],
};
/** A square wave sounds much louder than its height. */
const [VOLUME, SQUARE_VOLUME] = [0.12, 0.05];

/** @type {AudioContext | undefined} */
let audio;

// A browser makes no sound until the page has been touched. Escape does not count as a touch.
for (const gesture of ["click", "keyup"])
  addEventListener(gesture, (event) => {
    const isTouch = event.isTrusted && !(event instanceof KeyboardEvent && event.key === "Escape");
    if (preferences.sound && isTouch) (audio ??= new AudioContext()).resume();
  });

/** @param {string} name @param {"sound_cards" | "sound_turn" | "sound_moments" | "sound_chat"} kind */
export function sound(name, kind) {
  if (audio?.state !== "running" || !preferences.sound || !preferences[kind]) return;
  const [type, ...notes] = TUNES[name];
  for (const [frequency, delay, length] of notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(type === "square" ? SQUARE_VOLUME : VOLUME, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
