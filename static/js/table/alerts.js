/** What reaches a player who is not looking: sounds, the tab's title, and a screen kept awake. */

/** @import { View } from "./protocol.js" */
import { _ } from "../i18n.js";
import { isMyTurn, isOurs } from "./people.js";
import { preferences } from "./preferences.js";

/** Each note is its pitch in hertz, its start and its length in seconds. @type {Record<string, number[][]>} */
// prettier-ignore
const TUNES = {
  card: [[190, 0, 0.05]],
  declared: [[523, 0, 0.16]],
  turn: [[660, 0.06, 0.12], [880, 0.16, 0.2]],
  flourish: [[392, 0, 0.09], [523, 0.07, 0.09], [784, 0.14, 0.2]],
  win: [[523, 0, 0.15], [659, 0.13, 0.15], [784, 0.26, 0.15], [1047, 0.39, 0.4]],
  loss: [[392, 0, 0.22], [311, 0.2, 0.4]],
};
const VOLUME = 0.12;

export function mountAlerts() {
  const title = document.title;
  /** @type {AudioContext | undefined} */
  let audio;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let awake;
  /** @type {View | undefined} */
  let view;

  // A browser makes no sound until the page has been touched.
  for (const gesture of ["click", "keyup"])
    addEventListener(gesture, () => {
      if (preferences.sound && navigator.userActivation?.hasBeenActive !== false)
        (audio ??= new AudioContext()).resume();
    });

  /** The browser lets go whenever the tab is hidden, and has no lock at all on plain HTTP. */
  function stayAwake() {
    const isWanted = !document.hidden && view !== undefined && view.stage !== "series_over";
    if (isWanted) {
      awake ??= navigator.wakeLock?.request().catch(() => undefined);
    } else {
      awake?.then((lock) => lock?.release());
      awake = undefined;
    }
  }
  document.addEventListener("visibilitychange", stayAwake);

  /** @param {View} next */
  return (next) => {
    const isCalled = isMyTurn(next) && !next.seats[next.seat]?.auto;
    const tune = tuneFor(next, isCalled && next.turn !== view?.turn);
    view = next;
    if (tune && audio && preferences.sound) sound(audio, TUNES[tune]);
    document.title = isCalled ? `● ${_("Your turn")} · ${title}` : title;
    stayAwake();
  };
}

/** @param {View} view @param {boolean} isCalled */
function tuneFor(view, isCalled) {
  const { news = [], round } = view;
  if (news.includes("scored") && round?.result) {
    const isWin = isOurs(view, round.banker ?? 0) === (round.result.winner === "banker");
    return isWin || view.watching ? "win" : "loss";
  }
  if (isCalled) return "turn";
  if (news.includes("declared")) return "declared";
  if (!news.includes("played")) return "";
  return (round?.trick ?? round?.last_trick)?.plays.at(-1)?.flourish ? "flourish" : "card";
}

/** @param {AudioContext} audio @param {number[][]} notes */
function sound(audio, notes) {
  for (const [frequency, delay, length] of notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
