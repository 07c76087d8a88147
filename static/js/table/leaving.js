/** Leaving asks first, and says what it costs. */

/** @import { Ask, View } from "./protocol.js" */
import { byId, setText } from "../dom.js";
import { _ } from "../i18n.js";

/** @param {Ask} ask */
export function mountLeaving(ask) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("leaving"));
  let isLeaving = false;
  byId("leave").addEventListener("click", () => dialog.showModal());
  byId("stay").addEventListener("click", () => dialog.close());
  byId("confirm-leave").addEventListener("click", async () => {
    dialog.close();
    isLeaving = true;
    // Success closes the socket, so an answer can only be a refusal.
    await ask({ type: "leave" });
    isLeaving = false;
  });

  /** @param {View} view */
  function show(view) {
    const isAlone = view.seats.every((each, seat) => seat === view.seat || !each || each.bot);
    let effect = _("A bot will take your seat.");
    if (isAlone) effect = _("You are the last person here, so the table will close.");
    else if (view.stage === "gathering") effect = _("Your seat will be free for someone else.");
    setText(byId("leaving-effect"), effect);
  }

  return { show, isLeaving: () => isLeaving };
}
