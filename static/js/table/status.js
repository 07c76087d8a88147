/** The bar that is always in view: trump, level, banker, my side, points and the series. */

/** @import { Round, View } from "./protocol.js" */
import { suitIcon } from "../cards/draw.js";
import { rankLabel, suitName } from "../cards/names.js";
import { byId, redraw, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { isOurs, nameOf } from "./people.js";
import { levelsLine, roundLine } from "./series-words.js";
import { grouped } from "./stake-words.js";

/** @param {View} view */
export function showStatus(view) {
  const { round } = view;
  byId("facts").hidden = !round;
  if (!round) return;
  showTrump(round);
  setText(byId("level"), rankLabel(round.level));
  const { banker } = round;
  setText(
    byId("banker"),
    banker === null ? "–" : banker === view.seat ? _("You") : nameOf(view, banker),
  );
  setText(
    byId("side"),
    banker === null ? "–" : isOurs(view, banker) ? _("Defending") : _("Attacking"),
  );
  showPoints(round);
  setText(byId("round-number"), roundLine(view));
  setText(byId("levels"), levelsLine(view));
  showStakes(view);
}

/** @param {View} view */
function showStakes({ stakes, stage }) {
  byId("stakes").hidden = !stakes;
  if (!stakes) return;
  const { k, stake, coins = 0, freeze = 0 } = stakes;
  const frozen = _("{coins} frozen", { coins: grouped(freeze) });
  const terms = stake ? _("Stake {stake} · K {k}", { stake: grouped(stake), k }) : _("Rated");
  setText(byId("stake-line"), stake && stage === "round" ? `${terms} · ${frozen}` : terms);
  setText(byId("purse"), stake ? grouped(coins) : `K ${k}`);
  byId("purse").classList.toggle("coins", Boolean(stake));
}

/** @param {Round} round */
function showTrump({ trump, phase, declaration }) {
  const name = phase === "dealing" && !declaration ? "–" : suitName(trump);
  redraw(byId("trump"), name, () => (trump ? [suitIcon(trump), name] : [name]));
}

/** Against the points that win, and past those, against the next band. @param {Round} round */
function showPoints({ captured, next_band: band, to_win: toWin }) {
  const goal = Math.max(band, toWin);
  setText(byId("points"), `${captured} / ${goal}`);
  setText(
    byId("points-label"),
    band === toWin
      ? _("Attackers ({points} to win)", { points: toWin })
      : _("Attackers (next band {points})", { points: band }),
  );
  byId("meter").style.setProperty("--filled", String(captured / goal));
}
