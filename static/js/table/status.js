/** The bar that is always in view: trump, level, banker, my side, points and the series. */

/** @import { Round, View } from "./protocol.js" */
import { suitIcon } from "../cards/draw.js";
import { rankLabel, suitName } from "../cards/names.js";
import { byId, element, redraw, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { areSidesKnown, isMe, isOurs, nameOf } from "./people.js";
import { showScore } from "./score.js";
import { levelsLine, roundLine } from "./words/series-words.js";
import { grouped } from "./words/stake-words.js";

/** @param {View} view */
export function showStatus(view) {
  const { round } = view;
  byId("facts").hidden = byId("score").hidden = byId("series").hidden = !round;
  showSpectators(view);
  showStakes(view);
  if (!round) return;
  showTrump(round);
  setText(byId("level"), rankLabel(round.level));
  const { banker } = round;
  setText(
    byId("banker"),
    banker === null ? "–" : isMe(view, banker) ? _("You") : nameOf(view, banker),
  );
  setText(
    byId("side"),
    banker === null || view.seats[view.seat]?.newcomer ? "–" : roleAgainst(view, banker),
  );
  showScore(round, areSidesKnown(view));
  setText(byId("round-number"), roundLine(view));
  setText(byId("levels"), levelsLine(view));
}

/** @param {View} view @param {number} banker */
function roleAgainst(view, banker) {
  if (isOurs(view, banker)) return _("Defending");
  return areSidesKnown(view) ? _("Attacking") : _("Not known");
}

/** @param {View} view */
function showStakes({ stakes, stage }) {
  byId("stakes").hidden = !stakes || stage === "gathering";
  if (!stakes) return;
  const { k, stake, coins = 0, freeze = 0 } = stakes;
  const frozen = _("Up to {coins}, frozen", { coins: grouped(freeze) });
  const terms = stake ? _("Stake {stake} · K {k}", { stake: grouped(stake), k }) : _("Rated");
  setText(byId("stake-line"), terms);
  setText(byId("frozen"), stake && stage === "round" ? frozen : "");
  setText(byId("purse"), stake ? grouped(coins) : `K ${k}`);
  byId("purse").classList.toggle("coins", Boolean(stake));
}

/** @param {Round} round */
function showTrump({ trump, phase, declaration }) {
  const name = phase === "dealing" && !declaration ? "–" : suitName(trump);
  byId("trump").title = name;
  redraw(byId("trump"), name, () =>
    trump ? [suitIcon(trump), element("span", "", name)] : [name === "–" ? name : _("NT")],
  );
}

/** @param {View} view */
function showSpectators({ spectators = 0 }) {
  const words = _("{count} watching", { count: spectators });
  byId("spectators").hidden = !spectators;
  byId("spectators").title = words;
  setText(byId("spectator-count"), String(spectators));
  setText(byId("spectator-words"), words);
}
