/** The cards on the felt: declarations during the deal, then each trick in front of its players. */

/** @import { Declaration, Play, Trick, View } from "./protocol.js" */
import { cardPicture } from "../cards/draw.js";
import { splitCards } from "../cards/names.js";
import { buttonById, byId, element, redraw, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { flourish, flyAway, flyFrom } from "./motion.js";
import { PLACES, placeOf } from "./people.js";

export const HOLD_MS = 1000;
const RECALL_MS = 4000;

export function mountTrick() {
  const recall = buttonById("last-trick");
  /** @type {View} */
  let view;
  let isRecalling = false;
  let holdTimer = 0;
  let recallTimer = 0;

  /** A recalled trick covers the live one, so it soon goes by itself. @param {boolean} isOn */
  function setRecalling(isOn) {
    isRecalling = isOn;
    clearTimeout(recallTimer);
    if (isOn) recallTimer = setTimeout(setRecalling, RECALL_MS, false);
    draw(false);
  }
  recall.addEventListener("click", () => setRecalling(!isRecalling));
  byId("hand").addEventListener("pointerdown", () => isRecalling && setRecalling(false));

  /** @param {boolean} isNews */
  function draw(isNews) {
    const { trick, last_trick: last, declaration, phase } = view.round ?? {};
    recall.disabled = !last;
    recall.setAttribute("aria-pressed", String(isRecalling));
    if (phase === "dealing" && declaration) {
      layDeclaration(view, declaration, isNews);
    } else {
      layTrick(view, isRecalling || holdTimer ? last : trick, isNews, isRecalling);
    }
  }

  function gather() {
    holdTimer = 0;
    const winner = view.round?.last_trick?.winner;
    if (isRecalling || winner === undefined) return;
    for (const place of PLACES) {
      const spot = byId(`play-${place}`);
      spot.dataset.key = "";
      for (const pile of spot.children) flyAway(pile, byId(`seat-${placeOf(view, winner)}`));
    }
    draw(false);
  }

  /** @param {View} next */
  return (next) => {
    const hasMoved = next.turn !== view?.turn;
    view = next;
    if (hasMoved) {
      // A new lead always wins the felt from a held or a recalled trick.
      isRecalling = false;
      clearTimeout(holdTimer);
      const hasJustEnded = view.news?.includes("trick_won") && !view.round?.trick;
      holdTimer = hasJustEnded ? setTimeout(gather, HOLD_MS) : 0;
    }
    draw(Boolean(view.news));
  };
}

/** @param {View} view @param {Declaration} declaration @param {boolean} isNews */
function layDeclaration(view, declaration, isNews) {
  const { overturned, locked } = declaration;
  const mark = overturned === undefined ? _("Declared") : _("Overturned");
  lay(view, [declaration], isNews, () => [
    locked && overturned === undefined ? _("Protected") : mark,
  ]);
  setText(byId("at-stake"), "");
}

/** @param {View} view @param {Trick | undefined} trick @param {boolean} isNews @param {boolean} isRecalled */
function layTrick(view, trick, isNews, isRecalled) {
  const plays = trick?.plays ?? [];
  lay(view, plays, isNews, (play) => [
    ...(play === plays[0] ? [leadMark(play)] : []),
    ...(play.seat === trick?.winner && plays.length > 1
      ? [plays.length === 4 ? _("Won") : _("Winning")]
      : []),
  ]);
  for (const place of PLACES) {
    const isWinning =
      trick !== undefined && plays.length > 1 && placeOf(view, trick.winner) === place;
    byId(`play-${place}`).classList.toggle("is-winning", isWinning);
  }
  const points = trick?.points ? _("{points} points", { points: trick.points }) : "";
  setText(
    byId("at-stake"),
    [isRecalled ? _("Last trick") : "", points].filter(Boolean).join(" · "),
  );
}

/** @param {View} view @param {Play[]} plays @param {boolean} isNews @param {(play: Play) => string[]} marksOf */
function lay(view, plays, isNews, marksOf) {
  for (const place of PLACES) {
    const spot = byId(`play-${place}`);
    const play = plays.find((each) => placeOf(view, each.seat) === place);
    const key = play ? `${plays[0].seat} ${play.attempt} ${play.cards}` : "";
    const isFresh = redraw(spot, key, () => (play ? [pile(play)] : []));
    if (!play) continue;
    setText(spot.getElementsByClassName("marks")[0], marksOf(play).join(" · "));
    if (isFresh && isNews) {
      flyFrom(spot.children[0], byId(place === "bottom" ? "hand" : `seat-${place}`));
      if (play.flourish) flourish(flourishName(play.flourish));
    }
  }
}

/** A failed throw shows what went back into the hand, faded, beside what was played. @param {Play} play */
function pile(play) {
  const played = splitCards(play.cards);
  const takenBack = splitCards(play.attempt);
  for (const card of played) takenBack.splice(takenBack.indexOf(card), 1);
  const fans = [
    element("div", "fan is-taken-back", ...takenBack.map(cardPicture)),
    element("div", "fan", ...played.map(cardPicture)),
  ];
  return element("div", "pile", element("div", "fans", ...fans), element("span", "marks"));
}

/** @param {NonNullable<Play["flourish"]>} kind */
function flourishName(kind) {
  return {
    tractor: _("Tractor!"),
    throw: _("Throw!"),
    ruff: _("Ruff!"),
    over_ruff: _("Over-ruff!"),
  }[kind];
}

/** @param {Play} play */
function leadMark({ attempt, penalty }) {
  if (penalty) return _("Throw failed: {points} points", { points: Math.abs(penalty) });
  return attempt ? _("Throw failed") : _("Lead");
}
