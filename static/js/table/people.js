/** Who is who, from where this seat sits. */

/** @import { View } from "./protocol.js" */
import { _ } from "../i18n.js";

/** Play runs anticlockwise, so the next seat is on the right. */
export const PLACES = ["bottom", "right", "top", "left"];

/** @param {View} view @param {number} seat */
export function placeOf(view, seat) {
  return PLACES[(seat - view.seat + 4) % 4];
}

/** @param {View} view @param {number} seat Or a side: partners' numbers differ by two. */
export function isOurs(view, seat) {
  return seat % 2 === view.seat % 2;
}

/** @param {View} view @param {number} seat */
export function nameOf(view, seat) {
  const occupant = view.seats[seat];
  if (!occupant) return _("Empty seat");
  const wind = windOf(seat);
  if (occupant.bot) return _("Bot {wind}", { wind });
  const name = occupant.name ?? "";
  const isShared = view.seats.some((other, at) => at !== seat && other?.name === name);
  return isShared ? _("{name} ({wind})", { name, wind }) : name;
}

/** @param {View} view */
export function isMyTurn(view) {
  return isMe(view, view.round?.to_move);
}

/** A spectator looks from behind a seat, but is nobody. @param {View} view @param {number | null | undefined} seat */
export function isMe(view, seat) {
  return seat === view.seat && !view.watching;
}

/** @param {number} seat */
export function windOf(seat) {
  return [_("East"), _("South"), _("West"), _("North")][seat];
}

/** @param {View} view @param {number} seat Or a side. */
export function sideName(view, seat) {
  if (view.watching) return seat % 2 ? _("S–N") : _("E–W");
  return isOurs(view, seat) ? _("Us") : _("Them");
}

/** For someone whose seat is empty now. @param {View} view @param {number} seat */
export function placeName(view, seat) {
  if (view.watching) return windOf(seat);
  const place = placeOf(view, seat);
  if (place === "top") return _("Your partner");
  return place === "left" ? _("The player on your left") : _("The player on your right");
}
