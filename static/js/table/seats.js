/** The four name plates, and what each seat has declared. */

/** @import { Ask, Occupant, View } from "./protocol.js" */
import { cardPicture } from "../cards/draw.js";
import { splitCards } from "../cards/names.js";
import { byId, element, redraw, setText, within } from "../dom.js";
import { _ } from "../i18n.js";
import { isOurs, nameOf, placeOf } from "./people.js";

/** @param {Ask} ask */
export function mountSeats(ask) {
  /** @param {View} view */
  return (view) => {
    view.seats.forEach((occupant, seat) => {
      const plate = byId(`seat-${placeOf(view, seat)}`);
      const name = nameOf(view, seat);
      plate.classList.toggle("is-ours", isOurs(view, seat));
      plate.classList.toggle("is-empty", !occupant);
      plate.classList.toggle("is-bot", Boolean(occupant?.bot));
      plate.classList.toggle("is-to-move", view.round?.to_move === seat);
      setText(within(plate, ".name"), name);
      setText(within(plate, ".initial"), occupant && !occupant.bot ? ([...name][0] ?? "") : "");

      const tags = tagsOf(view, seat, occupant);
      redraw(within(plate, ".tags"), tags.join(), () =>
        tags.map(([kind, text]) => element("span", `tag tag-${kind}`, text)),
      );

      const { declaration, phase } = view.round ?? {};
      const shown = declaration?.seat === seat && phase !== "dealing" ? declaration.cards : "";
      redraw(within(plate, ".shown"), shown, () => splitCards(shown).map(cardPicture));

      const button = within(plate, "button");
      button.hidden = occupant ? !occupant.stand_in : "room" in document.body.dataset;
      setText(
        button,
        !occupant
          ? _("Sit here")
          : view.stage === "round"
            ? _("Auto-play for them")
            : _("Free this seat"),
      );
      button.onclick = () => ask({ type: occupant ? "stand_in" : "sit", seat });
    });
  };
}

/** @param {View} view @param {number} seat @param {Occupant | null} occupant */
function tagsOf(view, seat, occupant) {
  /** @type {[unknown, string, string][]} */
  const tags = [
    [view.round?.banker === seat, "banker", _("Banker")],
    [seat === view.seat, "plain", _("You")],
    [placeOf(view, seat) === "top", "plain", _("Partner")],
    [
      occupant?.rating !== undefined,
      "rating",
      _("{rating} pts", { rating: occupant?.rating ?? 0 }),
    ],
    [view.host === seat, "plain", _("Host")],
    [occupant?.auto, "alert", _("Auto-play")],
    [occupant?.away, "alert", _("Away")],
    [occupant?.ready && view.stage !== "gathering", "plain", _("Ready")],
  ];
  return tags.filter(([applies]) => applies).map(([, kind, text]) => [kind, text]);
}
