/** A room's table before its first deal: the wait for others, and for the bots. */

/** @import { Ask, View } from "../protocol.js" */
import { byId, setText } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";

/** @param {Ask} ask */
export function mountMatching(ask) {
  const start = byId("start");
  start.addEventListener("click", () => ask({ type: "start" }));

  /** @param {View} view */
  return (view) => {
    byId("gathering").hidden = view.stage !== "gathering";
    const empty = view.seats.filter((each) => !each).length;
    setText(
      byId("missing"),
      empty
        ? ngettext("Waiting for {n} more player…", "Waiting for {n} more players…", empty)
        : view.halted
          ? _("No round can begin during maintenance. You may wait, or leave at no cost.")
          : _("Starting…"),
    );
    byId("bots-coming").hidden = start.hidden = !view.clock;
  };
}
