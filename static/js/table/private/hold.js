/** A pause or a request to take back: who asked, the time left, and the ways to answer. */

/** @import { Ask, Hold, View } from "../protocol.js" */
import { cardName, splitCards } from "../../cards/names.js";
import { byId, setText } from "../../dom.js";
import { _, listOf, minutesAndSeconds, ngettext } from "../../i18n.js";
import { isMe, nameOf } from "../people.js";

const MOST_NAMED = 4;

/** @param {Ask} ask @param {(text: string) => void} notify */
export function mountHold(ask, notify) {
  let endsAt = 0;
  /** @type {View | undefined} */
  let before;

  function tick() {
    if (byId("hold").hidden) return;
    const seconds = Math.ceil(Math.max(0, endsAt - performance.now()) / 1000);
    setText(byId("hold-time"), minutesAndSeconds(seconds));
  }
  setInterval(tick, 250);
  byId("pause").addEventListener("click", () => ask({ type: "pause", on: true }));
  byId("resume").addEventListener("click", () => ask({ type: "pause", on: false }));
  /** @param {boolean} agrees */
  const answer = (agrees) => ask({ type: "answer", seq: before?.take_back?.seq ?? 0, agrees });
  byId("agree").addEventListener("click", () => answer(true));
  byId("disagree").addEventListener("click", () => answer(false));

  /** @param {View} view */
  return (view) => {
    const { pause, take_back: takeBack, watching, news = [] } = view;
    const hold = pause ?? takeBack;
    byId("pause").hidden = !view.may_pause;
    byId("hold").hidden = !hold;
    if (before?.take_back && news.includes("taken_back")) notify(_("The play is taken back."));
    if (before?.take_back && news.includes("released")) notify(_("The play stands."));
    before = view;
    if (!hold) return;
    endsAt = performance.now() + hold.ms;
    tick();
    const isAsked = Boolean(takeBack?.awaited?.some((seat) => isMe(view, seat)));
    byId("resume").hidden = !pause || Boolean(watching);
    byId("agree").hidden = !isAsked;
    byId("disagree").hidden = !takeBack || !(isAsked || isMe(view, hold.seat));
    setText(byId("disagree"), isAsked ? _("Refuse") : _("Never mind"));
    setText(byId("hold-line"), pause ? pauseLine(view, hold) : takeBackLine(view, hold, isAsked));
    setText(byId("hold-detail"), pause ? _("Play goes on when the time is up.") : undoneLine(hold));
  };
}

/** @param {View} view @param {Hold} hold */
function pauseLine(view, { seat }) {
  if (seat === undefined || isMe(view, seat)) return _("The game is paused.");
  return _("{name} has paused the game.", { name: nameOf(view, seat) });
}

/** @param {View} view @param {Hold} hold @param {boolean} isAsked */
function takeBackLine(view, { seat, awaited = [] }, isAsked) {
  const names = listOf(awaited.map((each) => nameOf(view, each)));
  if (seat === undefined || !(isAsked || view.watching))
    return _("Waiting for {name} to agree to the take-back…", { name: names });
  return _("{name} asks to take back their last play.", { name: nameOf(view, seat) });
}

/** @param {Hold} hold */
function undoneLine({ cards, later = 0 }) {
  const names = splitCards(cards).map(cardName);
  const play = names.length > MOST_NAMED ? `${listOf(names.slice(0, MOST_NAMED))}…` : listOf(names);
  if (!later) return play;
  return ngettext("{play}, and {n} later play", "{play}, and {n} later plays", later, { play });
}
