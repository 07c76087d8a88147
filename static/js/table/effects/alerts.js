/** What reaches a player who is not looking: the tab's title, and a screen kept awake. */

/** @import { View } from "../protocol.js" */
import { _ } from "../../i18n.js";
import { isMyTurn } from "../people.js";

export function mountAlerts() {
  const title = document.title;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let awake;
  /** @type {View | undefined} */
  let view;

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

  /** @param {View} next */
  return (next) => {
    view = next;
    const isCalled = isMyTurn(view) && !view.seats[view.seat]?.auto;
    document.title = isCalled ? `● ${_("Your turn")} · ${title}` : title;
    stayAwake();
  };
}
