/** The cards on the felt: declarations during the deal, then each trick in front of its players. */

/** @import { Declaration, Play, Trick, View } from "../protocol.js" */
import { byId, element, redraw, setText, within } from "../../dom.js";
import { _ } from "../../i18n.js";
import { fanFitter } from "./boxes.js";
import { atTempo, flyAway, flyFrom } from "./motion.js";
import { areSidesKnown, isMe } from "../people.js";
import { marksOf, pileOf } from "./piles.js";
import { seatNode } from "./seats.js";

export const HOLD_MS = 1000;
const POINTS_FLIGHT_MS = 700;
const LARGEST_CARD_PX = 84;

export function mountTrick() {
  const fit = fanFitter(LARGEST_CARD_PX);
  /** @type {View} */
  let view;
  let holdTimer = 0;

  /** @param {boolean} isNews */
  function draw(isNews) {
    const { trick, last_trick: last, declaration, phase } = view.round ?? {};
    const shown = holdTimer || phase === "finished" ? last : trick;
    const fresh =
      phase === "dealing" && declaration
        ? layDeclaration(view, declaration)
        : layTrick(view, shown);
    setText(byId("at-stake"), shown?.points ? _("{points} points", { points: shown.points }) : "");
    fit(view.seats.map((_each, seat) => spotOf(view, seat)));
    for (const seat of isNews ? fresh : []) {
      const source = isMe(view, seat) ? byId("hand") : within(seatNode(view, seat), ".plate");
      flyFrom(spotOf(view, seat).children[0], source);
    }
  }

  function gather() {
    holdTimer = 0;
    const { last_trick: last, phase } = view.round ?? {};
    if (!last || phase === "finished") return;
    const plate = within(seatNode(view, last.winner), ".plate");
    for (const { seat } of last.plays) {
      const spot = spotOf(view, seat);
      spot.dataset.key = "";
      for (const pile of spot.children) flyAway(pile, plate);
    }
    draw(false);
  }

  /** @param {View} next */
  return (next) => {
    const hasMoved = next.turn !== view?.turn;
    const gained = (next.round?.captured ?? 0) - (view?.round?.captured ?? 0);
    view = next;
    if (hasMoved) {
      // A new lead always wins the felt from a held trick.
      clearTimeout(holdTimer);
      const hasJustEnded = view.news?.includes("trick_won") && !view.round?.trick;
      holdTimer = hasJustEnded ? setTimeout(gather, atTempo(HOLD_MS)) : 0;
      if (hasJustEnded && gained > 0 && areSidesKnown(view)) sendPoints(gained);
    }
    draw(Boolean(view.news));
  };
}

/** @param {View} view @param {number} seat */
function spotOf(view, seat) {
  return within(seatNode(view, seat), ".spot");
}

/** From the middle of the felt to the attackers' pile. @param {number} points */
function sendPoints(points) {
  const chip = element("span", "flying-points", `+${points}`);
  byId("moment").append(chip);
  flyAway(chip, byId("points"), POINTS_FLIGHT_MS);
}

/** @param {View} view @param {Declaration} declaration */
function layDeclaration(view, declaration) {
  const { overturned, locked } = declaration;
  const declared = locked ? _("Protected") : _("Declared");
  return lay(view, [declaration], () => (overturned === undefined ? declared : _("Overturned")));
}

/** @param {View} view @param {Trick | undefined} trick */
function layTrick(view, trick) {
  if (!trick) return lay(view, [], () => "");
  const winner = trick.plays.length > 1 ? trick.winner : undefined;
  return lay(view, trick.plays, (play) => marksOf(play, trick, view.seats.length), winner);
}

/** Gives the seats whose cards are new. @param {View} view @param {Play[]} plays @param {(play: Play) => string} marks @param {number} [winner] */
function lay(view, plays, marks, winner) {
  return [...view.seats.keys()].filter((seat) => {
    const [spot, play] = [spotOf(view, seat), plays.find((each) => each.seat === seat)];
    const key = play ? `${plays[0].seat} ${play.attempt} ${play.cards}` : "";
    const isFresh = redraw(spot, key, () => (play ? [pileOf(play)] : []));
    spot.classList.toggle("is-winning", seat === winner);
    if (play) setText(within(spot, ".marks"), marks(play));
    return isFresh && play;
  });
}
