/** The way on from a result: the next round, a rematch, or another table. */

/** @import { Ask, View } from "../protocol.js" */
import { buttonById, byId, setText } from "../../dom.js";
import { _, listOf } from "../../i18n.js";
import { matchWaitLine } from "../words/match-words.js";
import { isFindingFriends, nameOf } from "../people.js";
import { joinersLine } from "../words/series-words.js";
import { costWords } from "../words/stake-words.js";

/** @param {Ask} ask */
export function mountReadiness(ask) {
  const ready = buttonById("ready");
  ready.addEventListener("click", async () => {
    ready.disabled = true;
    const reply = await ask({ type: "ready" });
    if (reply.type === "refused") ready.disabled = false;
  });
  return (/** @type {View} */ view) => showReadiness(view, ready);
}

/** @param {View} view @param {HTMLButtonElement} ready */
function showReadiness(view, ready) {
  const isReady = Boolean(view.seats[view.seat]?.ready);
  const { coins = 0, freeze = 0, leave } = view.stakes ?? {};
  const isOver = view.stage === "series_over";
  ready.disabled = isReady;
  ready.hidden = view.watching || (isOver && (!view.series.rematch || coins < freeze));
  const another = document.getElementById("another-table");
  if (another) another.hidden = !isOver;
  another?.querySelector("button")?.classList.toggle("primary", Boolean(ready.hidden));
  setText(
    ready,
    isReady
      ? _("Ready")
      : view.stage === "series_over"
        ? _("Play another series")
        : _("Next round"),
  );
  // In a room, a bot or a newcomer takes a seat that has been left. In Finding Friends it goes.
  const isRefilled = "room" in document.body.dataset || isFindingFriends(view);
  const awaited = view.seats.flatMap((each, seat) =>
    each?.bot || each?.ready || (!each && isRefilled) ? [] : [nameOf(view, seat)],
  );
  let line = "";
  const isAlone = view.stakes && view.seats.filter((each) => each && !each.bot).length === 1;
  const cost = costWords(leave);
  if (view.watching) line = "";
  else if (view.halted)
    line = _("No round can begin during maintenance. You may wait, or leave at no cost.");
  else if (view.match && (isOver || view.match.held)) line = matchWaitLine(view);
  else if (ready.hidden)
    line = view.series.ending || "solo" in document.body.dataset ? "" : noRematchLine(view);
  else if (isReady && awaited.length) line = _("Waiting for {name}…", { name: listOf(awaited) });
  else if (view.match) line = _("If you are not ready in time, your side forfeits.");
  else if (view.clock && (isOver || (view.joining && isAlone)))
    line = _("When time is up, the next series begins without you.");
  else if (cost) line = _("When time is up you have left, which costs {cost}.", { cost });
  else if (view.clock && view.leaving_ends) line = _("When time is up, the series ends.");
  else if (view.clock) line = _("When time is up, a bot takes your seat.");
  if (view.joining && !view.watching) line = `${joinersLine(view.joining)} ${line}`;
  const isReseated = view.seats.length !== view.variant?.seats || view.seats.includes(null);
  if (isFindingFriends(view) && view.stage === "between_rounds" && isReseated) {
    const count = view.seats.filter(Boolean).length;
    const values = { count, decks: view.next_decks ?? view.decks };
    const change = view.next_decks
      ? _("The next round has {count} seats and {decks} decks. Levels carry over.", values)
      : _("The next round has {count} seats. Levels carry over.", values);
    line = `${change} ${line}`;
  }
  setText(byId("awaited"), line);
}

/** @param {View} view */
function noRematchLine(view) {
  return view.series.rematch
    ? _("You have too few coins for another series here.")
    : _("Someone has left, so there is no rematch.");
}
