/** A finished round, drawn by the table's own parts as a spectator's views. */

/** @import { View } from "../table/protocol.js" */
/** @import { Frame, Script } from "./script.js" */
import { splitCards } from "../cards/names.js";
import { copyAndSay } from "../clipboard.js";
import { byId, element, setText, within } from "../dom.js";
import { _ } from "../i18n.js";
import { mountDialogs } from "../table/dialogs.js";
import { mountKittyLook } from "../table/hand/kitty.js";
import { nameOf } from "../table/people.js";
import { showCalls } from "../table/felt/calls.js";
import { mountSeats } from "../table/felt/seats.js";
import { showStatus } from "../table/status.js";
import { mountTrick } from "../table/felt/trick.js";
import { mountCoach } from "./coach.js";
import { mountHands } from "./hands.js";
import { mountStepping } from "./stepping.js";
import { mountTrying } from "./trying.js";

/** @type {Script} */
const script = JSON.parse(byId("script").textContent ?? "");
const { frames } = script;
const vantage = /** @type {HTMLSelectElement} */ (byId("vantage"));
const ask = () => Promise.reject(new Error("A replay takes no requests"));
const parts = [showStatus, mountSeats(ask), showCalls, mountTrick()];
const showHands = mountHands();
const showKitty = mountKittyLook();
let position = 0;
const showAdvice = mountCoach(script.reviews, () => viewNow(false), stepName);
const showTrying = mountTrying();

/** @param {number} step */
function trickAt(step) {
  return frames.slice(0, step + 1).filter(({ round }) => round.trick?.plays.length === 1).length;
}

/** @param {number} step */
function stepName(step) {
  const { phase } = frames[step - 1].round;
  if (phase === "dealing") return _("Declaring");
  if (phase === "exchanging") return _("Exchange");
  return trickAt(step) ? _("Trick {number}", { number: trickAt(step) }) : _("Burying");
}

/** @param {boolean} isNews @returns {View} */
function viewNow(isNews) {
  const { round, hands, kitty, burier } = frames[position];
  const seat = vantage.value === "all" ? script.seat : Number(vantage.value);
  const seesKitty = vantage.value === "all" || seat === burier || Boolean(round.result);
  return {
    ...script,
    type: "view",
    seq: position,
    turn: position,
    dealt: 0,
    stage: "round",
    seat,
    watching: true,
    news: isNews ? ["played"] : undefined,
    round: {
      ...round,
      hand: hands[seat],
      trick: round.trick ?? round.last_trick,
      kitty: seesKitty ? kitty : "",
    },
  };
}

/** @param {number} to */
function show(to) {
  const isNews = to === position + 1;
  const wasEnd = position === frames.length - 1;
  position = to;
  const view = viewNow(isNews);
  Object.assign(document.body.dataset, {
    decks: view.decks,
    phase: "replay",
    vantage: vantage.value,
  });
  for (const part of parts) part(view);
  const isSeen = (/** @type {number} */ seat) => vantage.value === "all" || seat === view.seat;
  showHands(
    view,
    frames[position].hands.map((hand, seat) => (isSeen(seat) ? hand : {})),
  );
  // The kitty is turned up at the end, and put away on stepping back.
  const isEnd = position === frames.length - 1;
  showKitty(splitCards(view.round?.kitty), isEnd || wasEnd ? isEnd : undefined);
  showAdvice();
  const isToPlay = (/** @type {Frame} */ { round }) => round.to_move !== undefined;
  showTrying(view, frames.slice(position).some(isToPlay));
  setText(byId("prompt"), caption(view));
  history.replaceState(null, "", `#at=${position}&seat=${vantage.value}`);
}

/** @param {View} view */
function caption(view) {
  if (position === frames.length - 1) return script.ending;
  const { burier, round } = frames[position];
  const { phase, declaration, exchanges, to_move: toMove } = round;
  const name = nameOf(view, (phase === "dealing" ? declaration?.seat : burier) ?? 0);
  if (phase === "exchanging")
    return _("{name} may exchange the kitty…", { name: nameOf(view, toMove ?? 0) });
  if (phase === "burying" && exchanges) return _("{name} exchanges the kitty.", { name });
  if (phase === "dealing")
    return declaration ? _("{name} has declared.", { name }) : _("The cards as dealt.");
  if (phase === "burying") return _("{name} takes the kitty.", { name });
  if (round.calls && !trickAt(position))
    return _("{name} has called for friends.", { name: nameOf(view, round.banker ?? 0) });
  return trickAt(position) ? stepName(position) : _("{name} has buried the kitty.", { name });
}

for (const seat of script.seats.keys()) {
  const option = element("option", "", nameOf(viewNow(false), seat));
  option.value = String(seat);
  vantage.append(option);
}
vantage.addEventListener("change", () => show(position));
// After a choice made with a pointer, the arrows should step again.
vantage.addEventListener("pointerdown", () =>
  vantage.addEventListener("change", () => vantage.blur(), { once: true }),
);

const label = within(byId("copy-position"), "span");
byId("copy-position").addEventListener("click", () => {
  const { origin, pathname, hash } = location;
  copyAndSay(origin + pathname + document.body.dataset.share + hash, label, _("Copied"));
});

const go = mountStepping(frames, show);
function followLink() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  vantage.value = wanted.get("seat") ?? "all";
  vantage.value ||= "all";
  go(parseInt(wanted.get("at") ?? "") || 0);
}
addEventListener("hashchange", followLink);
mountDialogs();
followLink();
