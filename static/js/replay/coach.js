/** The coach: asks for a review of one seat's play, and marks its costliest moves. */

import { cardPicture } from "../cards/draw.js";
import { less } from "../cards/names.js";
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
  let reviewed = -1;
  byId("coach").addEventListener("close", () => asked++);

  /** @param {number} seat @param {number} request */
  async function look(seat, request) {
    const url = `../review/${seat}/${document.body.dataset.share}`;
    const answer = await (await post(url, ""))?.json().catch(() => null);
    if (request !== asked) return;
    if (answer?.remarks === null) return void setTimeout(look, LOOK_EVERY_MS, seat, request);
    [remarks, reviewed] = [answer?.remarks ?? [], seat];
    const verdict = remarks.length
      ? _("The costliest plays, given what this player knew.")
      : _("The coach found no clear mistake.");
    const trouble = answer?.error ?? _("The server is in trouble. Try again in a moment.");
    setText(status, answer?.remarks ? verdict : trouble);
    list.replaceChildren(...remarks.map((remark) => row(remark, seat)));
    byId("marked").replaceChildren(...remarks.map(({ step }) => new Option("", String(step - 1))));
  }

  /** @param {Remark} remark @param {number} seat */
  function row(remark, seat) {
    const link = element("a", "", describe(remark.step));
    link.href = `#at=${remark.step - 1}&seat=${seat}`;
    link.addEventListener("click", () => list.closest("dialog")?.close());
    return element("li", "", link, ...advice(remark));
  }

  byId("ask-coach").addEventListener("click", () => {
    const { seat, name } = subject();
    setText(byId("coach-title"), _("Review: {name}", { name }));
    setText(status, _("Thinking it over. This can take up to a minute…"));
    list.replaceChildren();
    look(seat, ++asked);
  });

  /** Just before the move, while its cards are still in the hand. @param {number} position */
  return (position) => {
    const remark = subject().seat === reviewed && remarks.find(({ step }) => step === position + 1);
    byId("advice").replaceChildren(...(remark ? advice(remark) : []));
  };
}

/** Of long plays and burials, only the cards that differ. @param {Remark} remark */
function advice({ made, better, levels }) {
  const [instead, wanted] =
    made.length > 4 ? [less(made, better), less(better, made)] : [made, better];
  const fan = (/** @type {string[]} */ cards) => element("span", "fan", ...cards.map(cardPicture));
  const gain = _("+{levels} levels on average", { levels: levels.toFixed(1) });
  return [
    element("p", "", _("Better:"), fan(wanted), _("instead of"), fan(instead)),
    element("p", "gain", gain),
  ];
}
