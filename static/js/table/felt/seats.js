/** The seats round the felt, laid out from the view's list: their plates, and what each declared. */

/** @import { Ask, Occupant, View } from "../protocol.js" */
import { cardPicture } from "../../cards/draw.js";
import { rankLabel, splitCards } from "../../cards/names.js";
import { byId, element, redraw, setText, watchSize, within } from "../../dom.js";
import { _ } from "../../i18n.js";
import { joinedBy, smallCard } from "./calls.js";
import {
  areSidesKnown,
  botLevelNames,
  isFindingFriends,
  isMe,
  isOurs,
  nameOf,
  seatName,
} from "../people.js";
import { placeOf, placesFor } from "./places.js";
import { showPortrait } from "./portraits.js";
import { isSetDeal } from "../words/series-words.js";
import { grouped } from "../words/stake-words.js";

/** Heights of felt. In a roomy one every play has a line of its own, and in a cramped one none has. */
const [ROOMY_PX, CRAMPED_PX] = [330, 168];

/** @param {Ask} ask */
export function mountSeats(ask) {
  const felt = byId("felt");
  watchSize(felt, (_width, height) => {
    felt.classList.toggle("is-roomy", height >= ROOMY_PX);
    felt.classList.toggle("is-cramped", height < CRAMPED_PX);
  });

  /** @param {View} view */
  return (view) => {
    layOut(view.seats.length);
    view.seats.forEach((occupant, seat) => {
      const node = seatNode(view, seat);
      node.dataset.seat = String(seat);
      showPlate(node, view, seat, occupant);
      if (view.variant) showStanding(node, view, seat);
      showOffer(node, view, occupant, () => ask({ type: occupant ? "stand_in" : "sit", seat }));
    });
  };
}

/** @param {View} view @param {number} seat */
export function seatNode(view, seat) {
  return byId(`seat-${placeOf(view, seat)}`);
}

/** Four seats have a side of the felt each, and more share one ring. @param {number} count */
function layOut(count) {
  const places = placesFor(count);
  if (count === 4) {
    for (const place of places) redraw(byId(`side-${place}`), place, () => [newSeat(place)]);
    return;
  }
  byId("felt").classList.add("is-large");
  byId("ring").dataset.seats = String(count);
  document.body.style.setProperty("--seat-rows", String(Math.floor(count / 2) + 1));
  redraw(byId("ring"), String(count), () =>
    places.map((place) => {
      const node = newSeat(place);
      const isOnRight = place.startsWith("right") || (place === "top" && count % 2 === 1);
      node.classList.toggle("is-on-right", isOnRight);
      node.style.gridArea = place;
      return node;
    }),
  );
}

/** @param {string} place */
function newSeat(place) {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("seat"));
  const node = /** @type {HTMLElement} */ (document.importNode(content.children[0], true));
  node.id = `seat-${place}`;
  within(node, ".spot").id = `play-${place}`;
  return node;
}

/** At more than four seats: the seat's level and points, and the card by which it joined. @param {HTMLElement} node @param {View} view @param {number} seat */
function showStanding(node, view, seat) {
  const { round, series } = view;
  const rank = rankLabel(series.levels[seat % series.levels.length]);
  const level = isSetDeal() ? _("Points") : _("Lv {level}", { level: rank });
  const [points, cost] = [round?.points?.[seat], round?.costs?.[seat]];
  redraw(within(node, ".standing"), `${level} ${points} ${cost}`, () => [
    level,
    ...(points === undefined ? [] : [" · ", element("b", "", String(points))]),
    ...(cost ? [element("span", "cost", `−${cost}`)] : []),
  ]);
  const [tag, call] = [within(node, ".tag-friend"), joinedBy(view, seat)];
  tag.hidden = !call;
  node.classList.toggle("is-friend", Boolean(call));
  if (call) redraw(tag, call.card, () => [_("Friend"), " ", smallCard(call.card)]);
  node.classList.toggle("is-unknown", !isOurs(view, seat) && !areSidesKnown(view));
}

/** @param {HTMLElement} node @param {View} view @param {number} seat @param {Occupant | null} occupant */
function showPlate(node, view, seat, occupant) {
  const { declaration, phase, to_move: toMove, banker, turned } = view.round ?? {};
  node.classList.toggle("is-ours", isOurs(view, seat));
  node.classList.toggle("is-empty", !occupant);
  node.classList.toggle("is-to-move", toMove === seat);
  setText(within(node, ".name"), nameOf(view, seat));
  showPortrait(within(node, ".portrait"), view, seat);
  within(node, ".tag-banker").hidden = banker !== seat;

  const tags = tagsOf(view, seat, occupant);
  redraw(within(node, ".tags"), tags.join(), () =>
    tags.map(([kind, text]) => element("span", `tag tag-${kind}`, text)),
  );
  const isShown = declaration?.seat === seat && phase !== "dealing" && phase !== "finished";
  const isTurned = !declaration && seat === banker && phase !== "finished";
  const shown = isShown ? declaration.cards : isTurned ? (turned ?? "") : "";
  node.classList.toggle("has-shown", Boolean(shown));
  redraw(within(node, ".shown"), shown, () => splitCards(shown).map(cardPicture));
}

/** The button to take an empty seat, or to stop waiting for someone. @param {HTMLElement} node @param {View} view @param {Occupant | null} occupant @param {() => void} onPress */
function showOffer(node, view, occupant, onPress) {
  const button = within(node, ".offer");
  const isFree = "private" in document.body.dataset && view.stage === "gathering";
  button.hidden = view.watching || !(occupant ? occupant.stand_in : isFree);
  button.onclick = onPress;
  node.classList.toggle("has-offer", !button.hidden);
  if (!occupant) setText(button, _("Sit here"));
  else setText(button, view.stage === "round" ? _("Start auto-play") : _("Free this seat"));
}

/** The most pressing first, since a phone has room for one. @param {View} view @param {number} seat @param {Occupant | null} occupant */
function tagsOf(view, seat, occupant) {
  const { rating, level, title } = occupant ?? {};
  const levels = botLevelNames();
  const isPartner =
    !view.watching && isOurs(view, seat) && !isMe(view, seat) && !isFindingFriends(view);
  // At a large table the level and points have the line, and a tag is laid over the plate.
  const hasLine = !view.variant;
  /** @type {[unknown, string, string][]} */
  const tags = [
    [occupant?.auto, "alert", _("Auto-play")],
    [occupant?.away, "alert", _("Away")],
    [occupant?.ready && (view.match || view.stage !== "gathering"), "plain", _("Ready")],
    [view.named_spectators?.some(({ sees }) => sees === seat), "alert", _("Hand shown")],
    [occupant?.host && view.stage !== "round", "plain", _("Host")],
    [view.variant && occupant && view.stage === "gathering", "plain", seatName(view, seat)],
    [hasLine && level, "plain", levels[level ?? "club"]],
    [hasLine && title, "title", title?.[document.documentElement.lang] ?? ""],
    [rating !== undefined, "plain", _("Rating {rating}", { rating: grouped(rating ?? 0) })],
    [hasLine && view.watching && occupant && !occupant.bot, "plain", seatName(view, seat)],
    [hasLine && isMe(view, seat) && rating === undefined, "plain", _("You")],
    [isPartner && rating === undefined, "plain", view.variant ? _("Teammate") : _("Partner")],
  ];
  return tags.filter(([applies]) => applies).map(([, kind, text]) => [kind, text]);
}
