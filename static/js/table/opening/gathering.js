/** A private table before its first deal: the invitation, and the host's start button. */

/** @import { Ask, View } from "../protocol.js" */
import { copyAndSay } from "../../clipboard.js";
import { byId, setText } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { nameOf } from "../people.js";

/** @param {Ask} ask */
export function mountGathering(ask) {
  const link = /** @type {HTMLInputElement} */ (byId("invite-link"));
  const [copy, start] = ["copy", "start"].map(byId);
  link.addEventListener("focus", () => link.select());
  copy.addEventListener("click", () => copyAndSay(link.value, copy, _("Copied")));
  // Only a secure page has the phone's share sheet. Closing the sheet rejects its promise.
  byId("share").hidden = !("share" in navigator);
  byId("share").addEventListener("click", () => {
    const text = byId("share").dataset.text;
    if (navigator.share) navigator.share({ text, url: link.value }).catch(() => undefined);
  });
  start.addEventListener("click", () => ask({ type: "start" }));
  byId("local-only").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(
    new URL(link.value).hostname,
  );

  /** @param {View} view */
  return (view) => {
    byId("gathering").hidden = view.stage !== "gathering";
    const host = view.host ?? view.seat;
    const empty = view.seats.filter((each) => !each).length;
    start.hidden = view.watching || (host !== view.seat && !view.seats[host]?.away);
    setText(
      start,
      empty ? ngettext("Start with {n} bot", "Start with {n} bots", empty) : _("Start"),
    );
    setText(
      byId("awaited-host"),
      start.hidden ? _("Waiting for {name} to start…", { name: nameOf(view, host) }) : "",
    );
  };
}
