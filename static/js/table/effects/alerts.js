/** What reaches a player who is not looking: the tab's title, a chime, and a screen kept awake. */

/** @import { View } from "../protocol.js" */
import { _ } from "../../i18n.js";
import { isMyTurn } from "../people.js";
import { sound } from "./sounds.js";

export function mountAlerts() {
  const title = document.title;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let awake;
  /** @type {View | undefined} */
  let view;
  /** @type {string | undefined} */
  let lastCall;

  /** The browser lets go whenever the tab is hidden. An old one has no lock, nor has plain HTTP. */
  function stayAwake() {
    const isWanted = !document.hidden && view !== undefined && view.stage !== "series_over";
    if (isWanted && navigator.wakeLock) {
      awake ??= navigator.wakeLock.request("screen").catch(() => undefined);
    } else {
      awake?.then((lock) => lock?.release());
      awake = undefined;
    }
  }
  document.addEventListener("visibilitychange", stayAwake);

  const chime = () => sound("turn", "sound_turn");
  document.addEventListener("called", chime);

  /** @param {View} next */
  return (next) => {
    view = next;
    const call = callOf(view);
    if (call && call !== lastCall && !isMyTurn(view) && lastCall !== undefined) chime();
    lastCall = call;
    document.title = call ? `● ${call} · ${title}` : title;
    stayAwake();
  };
}

/** What the player is wanted for now, if anything. @param {View} view */
function callOf(view) {
  const me = view.seats[view.seat];
  if (view.watching || me?.auto) return "";
  if (isMyTurn(view)) return _("Your turn");
  if (!("room" in document.body.dataset)) return "";
  if (view.round?.phase === "dealing" && document.hidden) return _("The deal has begun");
  return view.stage === "gathering" && view.clock && !me?.ready ? _("Four are here") : "";
}
