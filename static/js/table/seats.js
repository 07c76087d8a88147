/** The four name plates, and what each seat has declared. */

/** @import { Ask, Occupant, View } from "./protocol.js" */
import { cardPicture } from "../cards/draw.js";
import { splitCards } from "../cards/names.js";
import { byId, element, redraw, setText, within } from "../dom.js";
import { _ } from "../i18n.js";
import { isMe, isOurs, nameOf, placeOf, windOf } from "./people.js";
import { grouped } from "./stake-words.js";

/** @param {Ask} ask */
export function mountSeats(ask) {
  const isPrivate = "private" in document.body.dataset;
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
      const isOffered = occupant ? occupant.stand_in : isPrivate;
      button.hidden = view.watching || !isOffered || !["gathering", "round"].includes(view.stage);
      setText(
        button,
        !occupant
          ? _("Sit here")
          : view.stage === "round"
            ? _("Start auto-play")
            : _("Free this seat"),
      );
      button.onclick = () => ask({ type: occupant ? "stand_in" : "sit", seat });
    });
  };
}

/** @param {View} view @param {number} seat @param {Occupant | null} occupant */
function tagsOf(view, seat, occupant) {
  const rating = occupant?.rating;
  /** @type {[unknown, string, string][]} */
  const tags = [
    [view.round?.banker === seat, "banker", _("Banker")],
    [occupant?.auto, "alert", _("Auto-play")],
    [occupant?.away, "alert", _("Away")],
    [occupant?.ready && (view.match || view.stage !== "gathering"), "plain", _("Ready")],
    [view.host === seat, "plain", _("Host")],
    [rating !== undefined, "plain", _("Rating {rating}", { rating: grouped(rating ?? 0) })],
    [view.watching && !occupant?.bot, "plain", windOf(seat)],
    [isMe(view, seat) && rating === undefined, "plain", _("You")],
    [
      !view.watching && placeOf(view, seat) === "top" && rating === undefined,
      "plain",
      _("Partner"),
    ],
  ];
  return tags.filter(([applies]) => applies).map(([, kind, text]) => [kind, text]);
}
