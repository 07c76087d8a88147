/** A tournament's table: the wait for both pairs, and the time limit. */

/** @import { Ask, View } from "../protocol.js" */
import { byId, setText } from "../../dom.js";
import { _, listOf } from "../../i18n.js";
import { matchWaitLine } from "../words/match-words.js";
import { nameOf, placeName } from "../people.js";

/** @param {Ask} ask */
export function mountMatch(ask) {
  const start = byId("start");
  start.addEventListener("click", () => ask({ type: "ready" }));
  /** @type {number | undefined} */
  let endsAt;

  function showTimeLeft() {
    const minutes = Math.ceil(((endsAt ?? 0) - performance.now()) / 60_000);
    const left = minutes > 0 ? _("{minutes} min left", { minutes }) : _("the last");
    setText(byId("time-left"), endsAt === undefined ? "" : ` · ${left}`);
  }
  setInterval(showTimeLeft, 1000);

  /** @param {View} view */
  return (view) => {
    endsAt = view.match?.ms === undefined ? undefined : performance.now() + view.match.ms;
    showTimeLeft();
    byId("gathering").hidden = view.stage !== "gathering";
    byId("replaying").hidden = !view.match?.replaying;
    byId("no-show").hidden = !view.clock;
    start.hidden = Boolean(view.watching || view.seats[view.seat]?.ready);
    setText(byId("missing"), view.match?.held ? matchWaitLine(view) : awaitedLine(view));
    // Before then, the standings would take a player from a table whose clock runs.
    const standings = byId("standings");
    standings.setAttribute("target", view.stage === "series_over" ? "_self" : "_blank");
    standings.classList.toggle("primary", view.stage === "series_over");
  };
}

/** @param {View} view */
function awaitedLine(view) {
  const awaited = view.seats.flatMap((each, seat) =>
    each?.ready || each?.bot ? [] : [each ? nameOf(view, seat) : placeName(view, seat)],
  );
  return awaited.length ? _("Waiting for {name}…", { name: listOf(awaited) }) : _("Starting…");
}
