/** The card counter (记牌器), and the point cards that the attackers have captured. */

/** @import { Round, View } from "./protocol.js" */
import { cardPicture, suitIcon } from "../cards/draw.js";
import { RANKS, SUITS, rankLabel, splitCards, suitName } from "../cards/names.js";
import { byId, element, redraw } from "../dom.js";
import { _ } from "../i18n.js";

export function mountCounter() {
  const [panel, toggle] = [byId("counter"), byId("count")];
  /** @type {Round | undefined} */
  let round;
  let isOpen = false;

  function draw() {
    const isPlaying = round?.phase === "playing";
    toggle.toggleAttribute("disabled", !isPlaying);
    toggle.setAttribute("aria-pressed", String(isOpen && isPlaying));
    panel.hidden = !(isOpen && isPlaying);
    if (panel.hidden) return;
    const { unseen = "", point_cards: captured = "" } = round ?? {};
    redraw(byId("unseen"), unseen, () => (unseen ? [unseenTable(unseen)] : []));
    redraw(byId("point-cards"), captured, () => splitCards(captured).map(cardPicture));
    byId("no-point-cards").hidden = Boolean(captured);
  }
  toggle.addEventListener("click", () => {
    isOpen = !isOpen;
    draw();
  });

  /** @param {View} view */
  return (view) => {
    round = view.round;
    draw();
  };
}

/** @param {string} unseen A digit for each card: by suit from the two up, and then the jokers. */
function unseenTable(unseen) {
  const falling = [...RANKS].reverse();
  const cell = (/** @type {string} */ copies) => element("td", `copies-${copies}`, copies);
  const rows = [...SUITS].map((suit, row) => {
    const sign = element("th", "", suitIcon(suit), element("span", "unseen", suitName(suit)));
    const copies = [...unseen.slice(row * RANKS.length, (row + 1) * RANKS.length)].reverse();
    return element("tr", "", sign, ...copies.map(cell));
  });
  const [little, big] = unseen.slice(-2);
  return element(
    "table",
    "",
    element("caption", "", _("Unseen: {big} big and {little} little jokers", { big, little })),
    element(
      "tr",
      "",
      element("td", ""),
      ...falling.map((rank) => element("th", "", rankLabel(rank))),
    ),
    ...rows,
  );
}
