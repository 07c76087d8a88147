/** Reporting a tablemate to the site's staff. */

import { byId, setText, within } from "../../dom.js";
import { _ } from "../../i18n.js";
import { post } from "../../post.js";

export function mountReporting() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("reporting"));
  const form = /** @type {HTMLFormElement} */ (within(dialog, "form"));
  const [answer, send] = [byId("report-answer"), byId("send-report")];

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    send.hidden = true;
    const response = await post(form.action, new FormData(form));
    if (response?.ok) return setText(answer, _("Thank you. Staff will look into it."));
    const refusal = await response?.json().catch(() => null);
    setText(answer, refusal?.error ?? _("The server is in trouble. Try again in a moment."));
    send.hidden = false;
  });

  /** @param {number} player @param {string} name */
  return (player, name) => {
    form.reset();
    within(form, "[name=player]").setAttribute("value", String(player));
    setText(byId("reporting-title"), _("Report {name}", { name }));
    setText(answer, "");
    send.hidden = false;
    dialog.showModal();
  };
}
