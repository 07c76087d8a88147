/** Drawn emotes: choosing one and a seat for it, and its flight there. */

/** @import { Ask, Emote, View } from "../protocol.js" */
import { drawing } from "../../art.js";
import { byId, element, redraw, within } from "../../dom.js";
import { _ } from "../../i18n.js";
import { atTempo, flyFrom } from "../felt/motion.js";
import { isMe, isOurs, nameOf } from "../people.js";
import { showPortrait } from "../felt/portraits.js";
import { seatNode } from "../felt/seats.js";

const [FLIGHT_MS, SHOWN_MS] = [600, 2200];

/** @type {Record<string, string>} */
export const EMOTES = {
  flower: _("A flower"),
  tea: _("A cup of tea"),
  thumb: _("A thumbs-up"),
  laugh: _("Laughter"),
  tears: _("Tears"),
  egg: _("An egg"),
};

/** @param {Ask} ask @param {() => void} onSent */
export function mountEmotes(ask, onSent) {
  const targets = byId("targets");
  let target = -1;

  for (const [emote, name] of Object.entries(EMOTES)) {
    const button = element("button", "emote", drawing(`emotes/${emote}`));
    button.title = name;
    button.setAttribute("aria-label", name);
    button.addEventListener("click", () => {
      onSent();
      ask({ type: "emote", emote, to: target });
    });
    byId("emotes").append(button);
  }

  /** Does nothing for a seat that no emote can go to. @param {number} seat */
  function aimAt(seat) {
    targets.querySelector(`[value="${seat}"]`)?.closest("label")?.click();
  }

  /** @param {View} view @param {number} seat */
  function choice(view, seat) {
    const [input, portrait] = [element("input", ""), element("span", "portrait")];
    Object.assign(input, { type: "radio", name: "target", value: seat, checked: seat === target });
    input.addEventListener("change", () => (target = seat));
    showPortrait(portrait, view, seat);
    return element(
      "label",
      "",
      input,
      element("span", "", portrait, element("bdi", "", nameOf(view, seat))),
    );
  }

  /** @param {View} view */
  function show(view) {
    const allowsPartner = "emotesToPartner" in document.body.dataset;
    const seats = [...view.seats.keys()].filter(
      (seat) => view.seats[seat] && !isMe(view, seat) && (allowsPartner || !isOurs(view, seat)),
    );
    byId("emoting").hidden = view.watching || !seats.length;
    if (!seats.includes(target)) target = seats[0];
    const key = seats.map((seat) => [seat, nameOf(view, seat), view.seats[seat]?.avatar]).join();
    redraw(targets, key, () => seats.map((seat) => choice(view, seat)));
  }

  return { show, aimAt };
}

/** @param {View} view @param {number} from @param {Emote} news */
export function flyEmote(view, from, { emote, to }) {
  const node = element("span", "landed-emote", drawing(`emotes/${emote}`));
  within(seatNode(view, to), ".plate").append(node);
  flyFrom(node, within(seatNode(view, from), ".portrait"), FLIGHT_MS);
  setTimeout(() => node.remove(), atTempo(SHOWN_MS));
}
