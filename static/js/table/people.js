/** Who is who, from where this seat sits. */

/** @import { View } from "./protocol.js" */
import { _ } from "../i18n.js";
import { placeOf } from "./felt/places.js";

/** @param {View} view */
export function isFindingFriends({ variant }) {
  return variant?.kind === "finding_friends";
}

/** Whether nobody else can join the banker. @param {View} view */
export function areSidesKnown(view) {
  const calls = view.round?.calls;
  return !isFindingFriends(view) || Boolean(calls?.every((each) => each.lost || "seat" in each));
}

/** Whether the whole table knows that the seat is on this one's side. @param {View} view @param {number} seat Or a fixed side, whose seats are all odd or all even. */
export function isOurs(view, seat) {
  if (!isFindingFriends(view)) return seat % 2 === view.seat % 2;
  const defends = (/** @type {number} */ each) => Boolean(view.round?.side?.includes(each));
  const isKnown = defends(seat) || areSidesKnown(view);
  return seat === view.seat || (isKnown && defends(seat) === defends(view.seat));
}

/** @param {View} view @param {number} seat */
export function nameOf(view, seat) {
  const occupant = view.seats[seat];
  if (!occupant) return view.variant ? seatName(view, seat) : _("Empty seat");
  if (occupant.bot) return botName(occupant.face ?? seat);
  const name = occupant.name ?? "";
  const isShared = view.seats.some((other, at) => at !== seat && other?.name === name);
  return isShared ? _("{name} ({wind})", { name, wind: seatName(view, seat) }) : name;
}

/** The page lists them by seat. @param {number} seat @returns {string} */
function botName(seat) {
  return JSON.parse(document.getElementById("bot-names")?.textContent ?? "[]")[seat];
}

/** @param {View} view */
export function isMyTurn(view) {
  return isMe(view, view.round?.to_move);
}

/** A spectator looks from behind a seat, but is nobody. @param {View} view @param {number | null | undefined} seat */
export function isMe(view, seat) {
  return seat === view.seat && !view.watching;
}

/** Four seats go by the winds, and more by number. @param {View} view @param {number} seat */
export function seatName({ variant }, seat) {
  if (variant) return _("Seat {number}", { number: seat + 1 });
  return [_("East"), _("South"), _("West"), _("North")][seat];
}

/** A fixed side. @param {View} view @param {number} seat Or the side. */
export function sideName(view, seat) {
  if (view.watching && view.variant) return seat % 2 ? _("Even seats") : _("Odd seats");
  if (view.watching) return seat % 2 ? _("S–N") : _("E–W");
  return isOurs(view, seat) ? _("Us") : _("Them");
}

/** For someone whose seat is empty now. @param {View} view @param {number} seat */
export function placeName(view, seat) {
  if (view.watching || view.variant) return seatName(view, seat);
  const place = placeOf(view, seat);
  if (place === "top") return _("Your partner");
  return place === "left" ? _("The player on your left") : _("The player on your right");
}

/** Whether the round is over, and its pages are open to this viewer. @param {View} view */
export function mayOpenRound({ round, watching, seats, seat, match }) {
  return Boolean(round?.result) && !(watching || seats[seat]?.newcomer || match?.duplicate);
}

export function botLevelNames() {
  return { novice: _("Novice bot"), club: _("Club bot"), master: _("Master bot") };
}
