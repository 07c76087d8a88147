/** Makes the table felt: each moment's picture, sound and call, and the small sounds between. */

/** @import { Moment } from "./moments.js" */
/** @import { View } from "../protocol.js" */
import { drawing } from "../../art.js";
import { byId, element } from "../../dom.js";
import { _ } from "../../i18n.js";
import { momentsIn } from "./moments.js";
import { atTempo } from "../felt/motion.js";
import { isMyTurn, isOurs } from "../people.js";
import { sound } from "./sounds.js";
import { speak } from "./voice.js";

/** As long as its animation in the stylesheet. */
const MOMENT_MS = 1200;
const MOST_WAITING = 4;

/** @type {Record<Moment, string>} */
const CALLS = {
  tractor: _("Tractor!"),
  throw: _("Throw!"),
  ruff: _("Ruff!"),
  over_ruff: _("Over-ruff!"),
  kitty: _("Kitty taken!"),
  friend: _("A friend!"),
  bank: _("Bank taken!"),
  shutout: _("Shutout!"),
  series: _("Series won!"),
};

export function mountCelebrating() {
  /** @type {View | undefined} */
  let view;
  /** @type {Moment[]} */
  let waiting = [];
  let isShowing = false;

  function showNext() {
    const moment = waiting.shift();
    isShowing = moment !== undefined;
    if (!moment) return;
    const picture = drawing(`moments/${moment === "over_ruff" ? "ruff" : moment}`);
    const node = element("span", `moment moment-${moment}`, picture, CALLS[moment]);
    byId("moment").append(node);
    sound(moment, "sound_moments");
    speak(CALLS[moment]);
    setTimeout(() => {
      node.remove();
      showNext();
    }, atTempo(MOMENT_MS));
  }

  /** @param {View} next */
  return (next) => {
    // One round is no series to have won.
    const isSolo = "solo" in document.body.dataset;
    const moments = momentsIn(next, view).filter((each) => !isSolo || each !== "series");
    soundNews(next, next.turn !== view?.turn, moments.length > 0);
    view = next;
    waiting = [...waiting, ...moments].slice(-MOST_WAITING);
    if (!isShowing) showNext();
  };
}

/** @param {View} view @param {boolean} isNewTurn @param {boolean} hasMoment */
function soundNews(view, isNewTurn, hasMoment) {
  const { news = [], round } = view;
  if (news.includes("played")) sound("card", "sound_cards");
  if (news.includes("declared")) sound("declared", "sound_cards");
  if (isNewTurn && isMyTurn(view) && !view.seats[view.seat]?.auto) sound("turn", "sound_turn");
  if (news.includes("scored") && round?.result && !hasMoment) {
    const isWin = isOurs(view, round.banker ?? 0) === (round.result.winner === "banker");
    sound(isWin || view.watching ? "win" : "loss", "sound_moments");
  }
}
