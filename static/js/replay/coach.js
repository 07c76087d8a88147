/** The coach: asks for a review of one seat's play, and marks its costliest and best moves. */

/** @import { View } from "../table/protocol.js" */
/** @import { Remark } from "./script.js" */
import { cardPicture } from "../cards/draw.js";
import { less } from "../cards/names.js";
import { byId, element, redraw, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { post } from "../post.js";
import { nameOf } from "../table/people.js";
import { reasonLine } from "../table/words/reason-words.js";

const LOOK_EVERY_MS = 1000;

/**
 * Gives the function that shows the remark on the coming move, while its cards are still in hand.
 * @param {Record<number, Remark[]>} reviews
 * @param {() => View} viewNow
 * @param {(step: number) => string} describe
 */
export function mountCoach(reviews, viewNow, describe) {
  const [list, status] = [byId("remarks"), byId("coach-status")];
  let asked = 0;
  byId("coach").addEventListener("close", () => asked++);

  /** @param {number} seat @param {number} request */
  async function look(seat, request) {
    const url = `../review/${seat}/${document.body.dataset.share}`;
    const answer = await (await post(url, ""))?.json().catch(() => null);
    if (request !== asked) return;
    if (answer?.remarks === null) return void setTimeout(look, LOOK_EVERY_MS, seat, request);
    if (answer?.remarks) {
      reviews[seat] = answer.remarks;
      showReview(seat);
      showAdvice();
    } else setText(status, answer?.error ?? _("The server is in trouble. Try again in a moment."));
  }

  /** @param {number} seat */
  function showReview(seat) {
    const verdict = reviews[seat].some(({ tempting }) => !tempting)
      ? _("The plays that mattered most, given what this player knew.")
      : _("The coach found no clear mistake.");
    setText(status, verdict);
    list.replaceChildren(...reviews[seat].map((remark) => row(remark, seat)));
  }

  /** @param {Remark} remark @param {number} seat */
  function row(remark, seat) {
    const link = element("a", "", describe(remark.step));
    link.href = `#at=${remark.step - 1}&seat=${seat}`;
    link.addEventListener("click", () => list.closest("dialog")?.close());
    return element("li", "", link, ...advice(remark, viewNow()));
  }

  function showAdvice() {
    const view = viewNow();
    const steps = (reviews[view.seat] ?? []).map(({ step }) => String(step - 1));
    redraw(byId("marked"), steps.join(), () => steps.map((step) => new Option("", step)));
    const remark = reviews[view.seat]?.find(({ step }) => step === view.seq + 1);
    byId("advice").replaceChildren(...(remark ? advice(remark, view) : []));
  }

  byId("ask-coach").addEventListener("click", () => {
    const view = viewNow();
    setText(byId("coach-title"), _("Review: {name}", { name: nameOf(view, view.seat) }));
    if (reviews[view.seat]) return showReview(view.seat);
    setText(status, _("Thinking it over. This can take up to a minute…"));
    list.replaceChildren();
    look(view.seat, ++asked);
  });

  return showAdvice;
}

/** Of long plays and burials, only the cards that differ. @param {Remark} remark @param {View} view */
function advice({ made, better, levels, why, tempting }, view) {
  const worse = tempting ?? made;
  const isLong = worse.length > 4 && worse.length === better.length;
  const [instead, wanted] = isLong ? [less(worse, better), less(better, worse)] : [worse, better];
  const verdict = tempting ? _("Well played:") : _("Better:");
  const gain = _("+{levels} levels on average", { levels: levels.toFixed(1) });
  const reason = element("span", "", reasonLine(why, view));
  return [
    element("p", "", verdict, move(wanted), _("instead of"), move(instead)),
    element("p", "why", reason, " ", element("span", "gain", gain)),
  ];
}

/** @param {string[]} cards */
function move(cards) {
  return cards.length
    ? element("span", "fan", ...cards.map(cardPicture))
    : element("strong", "", _("not declaring"));
}
