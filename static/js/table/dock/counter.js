/** The card counter (记牌器), and the point cards that the attackers have captured. */

/** @import { Round, View } from "../protocol.js" */
import { cardPicture, suitIcon } from "../../cards/draw.js";
import { RANKS, SUITS, rankLabel, splitCards, suitName } from "../../cards/names.js";
import { byId, element, redraw, setText } from "../../dom.js";
import { Panel } from "./panels.js";

/** A short screen shows one of these at a time. */
const PAGES = [...SUITS, "captured"];

export function mountCounter() {
  const panel = new Panel("counter", "count");
  /** @type {Round | undefined} */
  let round;
  let [page, lead] = [PAGES[0], ""];

  function draw() {
    if (!panel.isOpen) return;
    const { unseen = "", point_cards: captured = "" } = round ?? {};
    panel.node.dataset.page = unseen ? page : "captured";
    byId("next-suit").hidden = byId("unseen").hidden = !unseen;
    redraw(byId("unseen-suits"), unseen, () => suitRows(unseen));
    setText(byId("unseen-little"), unseen.slice(-2, -1));
    setText(byId("unseen-big"), unseen.slice(-1));
    redraw(byId("point-cards"), captured, () => splitCards(captured).map(cardPicture));
    byId("no-point-cards").hidden = Boolean(captured);
  }
  panel.addEventListener("toggle", draw);
  byId("next-suit").addEventListener("click", () => {
    page = PAGES[(PAGES.indexOf(page) + 1) % PAGES.length];
    draw();
  });

  /** @param {View} view */
  return (view) => {
    round = view.round;
    const led = round?.trick?.plays[0].cards ?? "";
    if (led && led !== lead) page = (round?.trick?.is_trumps ? round.trump : led[0]) ?? page;
    lead = led;
    panel.setAvailable(round?.phase === "playing");
    draw();
  };
}

/** @param {string} unseen A digit for each card: by suit from the two up, and then the jokers. */
function suitRows(unseen) {
  const cell = (/** @type {string} */ copies) => element("td", `copies-${copies}`, copies);
  const ranks = [...RANKS].reverse().map((rank) => element("th", "", rankLabel(rank)));
  const rows = [...SUITS].map((suit, row) => {
    const sign = element("th", "", suitIcon(suit), element("span", "unseen", suitName(suit)));
    const copies = [...unseen.slice(row * RANKS.length, (row + 1) * RANKS.length)].reverse();
    return element("tr", `of-${suit}`, sign, ...copies.map(cell));
  });
  return [element("tr", "", element("td", ""), ...ranks), ...rows];
}
