/** The coach: asks for a review of one seat's play, and marks its costliest moves. */

import { cardPicture } from "../cards/draw.js";
import { byId, element, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { post } from "../post.js";

/** @typedef {{step: number, made: string[], better: string[], levels: number}} Remark */

const LOOK_EVERY_MS = 1000;

/** @param {() => {seat: number, name: string}} subject @param {(step: number) => string} describe */
export function mountCoach(subject, describe) {
  const [list, status] = [byId("remarks"), byId("coach-status")];
  /** @type {Remark[]} */
  let remarks = [];
  let asked = 0;

  /** @param {number} seat @param {number} request */
  async function look(seat, request) {
    const url = `../review/${seat}/${document.body.dataset.share}`;
    const answer = await (await post(url, ""))?.json().catch(() => null);
    if (request !== asked) return;
    if (answer?.remarks === null) return void setTimeout(look, LOOK_EVERY_MS, seat, request);
    remarks = answer?.remarks ?? [];
    const verdict = remarks.length
      ? _("These cost most, judged only by what this seat could know.")
      : _("The coach found no clear mistake.");
    const trouble = answer?.error ?? _("The server is in trouble. Try again in a moment.");
    setText(status, answer?.remarks ? verdict : trouble);
    list.replaceChildren(...remarks.map((remark) => row(remark, seat)));
    byId("marked").replaceChildren(...remarks.map(({ step }) => new Option("", String(step))));
  }

  /** @param {Remark} remark @param {number} seat */
  function row(remark, seat) {
    const link = element("a", "", describe(remark.step));
    link.href = `#at=${remark.step}&seat=${seat}`;
    link.addEventListener("click", () => list.closest("dialog")?.close());
    const made = element("span", "fan", ...remark.made.map(cardPicture));
    return element("li", "", link, element("p", "", _("Played"), made), advice(remark));
  }

  byId("ask-coach").addEventListener("click", () => {
    const { seat, name } = subject();
    setText(byId("coach-title"), _("The coach on {name}", { name }));
    setText(status, _("Thinking it over… The first review after a start can take a minute."));
    list.replaceChildren();
    look(seat, ++asked);
  });

  /** @param {number} position */
  return (position) => {
    const remark = remarks.find(({ step }) => step === position);
    byId("advice").replaceChildren(...(remark ? [advice(remark)] : []));
  };
}

/** @param {Remark} remark */
function advice({ better, levels }) {
  const gain = _("by about {levels} levels", { levels: levels.toFixed(1) });
  return element(
    "p",
    "gain",
    _("Better"),
    element("span", "fan", ...better.map(cardPicture)),
    gain,
  );
}
