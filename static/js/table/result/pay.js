/** The part of the result that is about rating and coins. */

/** @import { Stakes, View } from "../protocol.js" */
import { byId, element, redraw, setText } from "../../dom.js";
import { _ } from "../../i18n.js";
import { grouped, signed } from "../words/stake-words.js";

/** @param {View} view */
export function showPay({ stakes }) {
  byId("no-stakes").hidden = Boolean(stakes);
  redraw(byId("pay"), JSON.stringify(stakes?.pay), () => (stakes ? payRows(stakes) : []));
  const { rating = 0, coins = 0 } = stakes?.net ?? {};
  const parts = [
    ...(stakes?.rated ? [_("rating {rating}", { rating: signed(rating) })] : []),
    ...(stakes?.stake ? [_("coins {coins}", { coins: signed(coins) })] : []),
  ];
  setText(byId("net"), stakes ? _("This series: {net}", { net: parts.join(" · ") }) : "");
}

/** @param {Stakes} stakes */
function payRows({ pay, k, rated, stake }) {
  if (!pay) return [];
  const { base, bonus, cap, gain } = pay;
  const coinSum = [
    _("Coins: stake {stake} × K {k}", { stake: grouped(stake ?? 0), k }),
    bonus > 1 ? _("× kitty {bonus}", { bonus }) : "",
    k * bonus > cap ? _("(capped at × {cap})", { cap }) : "",
  ];
  return [
    ...(rated ? [row("rating", _("Rating: base {base} × K {k}", { base, k }), gain.rating)] : []),
    ...(stake ? [row("coins", coinSum.join(" ").trim(), gain.coins)] : []),
  ];
}

/** @param {string} name @param {string} sum @param {number} gain */
function row(name, sum, gain) {
  const figure = element("dd", gain > 0 ? "gain" : "loss", signed(gain));
  figure.id = `${name}-gain`;
  return element("div", "", element("dt", "", sum), figure);
}
