/** The last trick, shown again in a panel of its own. */

/** @import { Play, Trick, View } from "../protocol.js" */
import { byId, element, redraw, setText, within } from "../../dom.js";
import { _ } from "../../i18n.js";
import { fanFitter } from "../felt/boxes.js";
import { Panel } from "./panels.js";
import { isMyTurn, nameOf } from "../people.js";
import { marksOf, pileOf } from "../felt/piles.js";

const LARGEST_CARD_PX = 44;

export function mountRecall() {
  const panel = new Panel("recall", "last-trick");
  const [list, fit] = [byId("recalled"), fanFitter(LARGEST_CARD_PX)];
  /** @type {View} */
  let view;

  function draw() {
    const last = view.round?.last_trick;
    if (!last || !panel.isOpen) return;
    setText(
      byId("recall-points"),
      last.points ? _("{points} points", { points: last.points }) : "",
    );
    while (list.children.length > last.plays.length) list.lastChild?.remove();
    while (list.children.length < last.plays.length)
      list.append(element("li", "", element("bdi", ""), element("div", "box")));
    const boxes = last.plays.map((play, at) => showPlay(list.children[at], view, play, last));
    fit(boxes);
  }
  panel.addEventListener("toggle", draw);
  panel.node.addEventListener("click", () => panel.makeWay());

  /** @param {View} next */
  return (next) => {
    if (isMyTurn(next) && next.turn !== view?.turn) panel.makeWay();
    view = next;
    if (!view.round?.last_trick) panel.toggle(false);
    panel.setAvailable(Boolean(view.round?.last_trick));
    draw();
  };
}

/** @param {Element} item @param {View} view @param {Play} play @param {Trick} trick */
function showPlay(item, view, play, trick) {
  const box = within(item, ".box");
  setText(within(item, "bdi"), nameOf(view, play.seat));
  redraw(box, `${play.attempt} ${play.cards}`, () => [pileOf(play)]);
  setText(within(box, ".marks"), marksOf(play, trick, trick.plays.length));
  item.classList.toggle("is-winning", play.seat === trick.winner);
  return box;
}
