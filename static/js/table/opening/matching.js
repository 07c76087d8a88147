/** A room's table before its first deal: the wait for others, for the bots, or for the call. */

/** @import { Ask, View } from "../protocol.js" */
import { byId, element, redraw, setText } from "../../dom.js";
import { _, ngettext } from "../../i18n.js";
import { mountAttendance } from "./attendance.js";
import { mountCompany } from "./company.js";

/** @param {Ask} ask */
export function mountMatching(ask) {
  const start = byId("start");
  const isPeopleOnly = "peopleOnly" in document.body.dataset;
  start.addEventListener("click", () => ask({ type: isPeopleOnly ? "ready" : "start" }));
  const showAttendance = mountAttendance(ask);
  const showCompany = mountCompany();

  /** @param {View} view */
  return (view) => {
    byId("gathering").hidden = view.stage !== "gathering";
    document.body.toggleAttribute("data-seats-drawn", Boolean(view.seats_drawn));
    const chairs = view.seats.map((each) => (each ? "is-taken" : ""));
    redraw(byId("chairs"), chairs.join(), () => chairs.map((each) => element("span", each)));
    setText(byId("missing"), waitLine(view));
    byId("countdown").hidden = !view.clock;
    const isPressed = view.watching || (isPeopleOnly && view.seats[view.seat]?.ready);
    start.hidden = !view.clock || Boolean(isPressed);
    document
      .getElementById("meanwhile")
      ?.toggleAttribute("hidden", Boolean(view.clock || view.paired));
    document.getElementById("paired")?.toggleAttribute("hidden", !view.paired);
    if (isPeopleOnly) showAttendance(view);
    showCompany(view);
  };
}

/** @param {View} view */
function waitLine({ seats, halted, clock }) {
  const empty = seats.filter((each) => !each).length;
  if (empty)
    return ngettext("Waiting for {n} more player…", "Waiting for {n} more players…", empty);
  if (halted) return _("No round can begin during maintenance. You may wait, or leave at no cost.");
  return clock ? _("Four are here. Whoever does not come loses only their place.") : _("Starting…");
}
