/** Leaving asks first, and says what it costs. The server charges no more than was shown. */

/** @import { Ask, View } from "../protocol.js" */
import { byId, setText } from "../../dom.js";
import { _ } from "../../i18n.js";
import { costWords } from "../words/stake-words.js";

/** A price that changes under the finger must be read before it can be agreed to. */
const REREAD_MS = 1500;

/** @param {Ask} ask */
export function mountLeaving(ask) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("leaving"));
  const confirm = /** @type {HTMLButtonElement} */ (byId("confirm-leave"));
  /** @type {View} */
  let view;
  /** Where to go once the seat is given up; empty while staying. */
  let destination = "";

  confirm.addEventListener("click", async () => {
    dialog.close();
    const cost = view.stakes?.leave;
    const home = document.body.dataset.home ?? "/";
    destination =
      costWords(cost) || (view.stakes && view.leaving_settles) ? `/rounds/${view.round_id}/` : home;
    // Success closes the socket, so an answer can only be a refusal.
    const reply = await ask({ type: "leave", ...cost });
    destination = "";
    if (reply.type === "refused" && reply.code === "cost_changed") dialog.showModal();
  });

  /** @param {View} next */
  function show(next) {
    const cost = costWords(next.stakes?.leave);
    if (dialog.open && costLine(next, cost) !== byId("leaving-cost").textContent) {
      confirm.disabled = true;
      setTimeout(() => (confirm.disabled = false), REREAD_MS);
    }
    view = next;
    setText(byId("leaving-cost"), costLine(view, cost));
    setText(byId("leaving-effect"), effectOf(view));
    byId("leaving-wait").hidden = !cost;
    dialog.classList.toggle("is-costly", Boolean(cost));
  }

  return { show, destination: () => destination };
}

/** @param {View} view @param {string} cost */
function costLine({ stakes, leaving_settles: settles }, cost) {
  if (stakes && settles)
    return cost
      ? _(
          "The last trick is played out, and you win or lose the round. Leaving then costs up to {cost}.",
          { cost },
        )
      : _(
          "The last trick is played out, and you win or lose the round. Leaving costs nothing more.",
        );
  return cost
    ? _("Leaving now is an escape. It costs you {cost}.", { cost })
    : _("It costs you no rating and no coins.");
}

/** @param {View} view */
function effectOf(view) {
  if (view.wait) return _("You are only waiting, and the others play on.");
  if (view.match && !view.leaving_ends)
    return view.stage === "round"
      ? _("A bot plays out this round, which still counts for you. Then your substitute plays on.")
      : _("Your substitute plays on.");
  if (view.leaving_settles && view.match)
    return _("If a round is still to come, your side forfeits this match.");
  if (view.leaving_settles && view.leaving_ends) return _("The series ends.");
  if (view.match)
    return view.stage === "series_over"
      ? _("You stay in the tournament.")
      : _("Your side forfeits this match.");
  const isAlone = view.seats.every((each, seat) => seat === view.seat || !each || each.bot);
  if (view.leaving_ends && view.stage === "round")
    return _("The round is a draw for the others, and the series ends.");
  if (view.leaving_ends && view.stage === "between_rounds") return _("The series ends.");
  if (isAlone && !view.joining) return _("You are the last person here, so the table will close.");
  if (view.stage === "gathering") return _("Your seat will be free for someone else.");
  if (view.spare_seats) return _("The others go on without your seat, and keep their levels.");
  return view.leaving_ends ? "" : _("A bot will take your seat.");
}
