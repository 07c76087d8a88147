/** The result of a round: its arithmetic, and the series so far. */

/** @import { Result, Round, SheetRow, View } from "../protocol.js" */
import { cardPicture } from "../../cards/draw.js";
import { rankLabel, splitCards } from "../../cards/names.js";
import { byId, element, redraw, setText } from "../../dom.js";
import { _ } from "../../i18n.js";
import { atTempo } from "../felt/motion.js";
import { showPay } from "./pay.js";
import { showSeatResults } from "./seat-results.js";
import { isFindingFriends, isOurs, mayOpenRound, nameOf, sideName } from "../people.js";
import { isSetDeal, levelsLine, outcomeLine, outcomeName } from "../words/series-words.js";
import { endingLine, signed } from "../words/stake-words.js";
import { HOLD_MS } from "../felt/trick.js";
import { verdictOf } from "../words/verdict-words.js";

export function mountResult() {
  const panel = byId("result");
  let revealTimer = 0;

  function reveal() {
    panel.hidden = false;
    document.body.classList.add("has-result");
    if (!document.activeElement?.closest("#chat")) panel.focus({ preventScroll: true });
    byId("score-sheet").scrollTop = byId("score-sheet").scrollHeight;
  }

  /** @param {View} view */
  return (view) => {
    const { round } = view;
    if (view.stage === "gathering" || view.stage === "round") {
      clearTimeout(revealTimer);
      revealTimer = 0;
      panel.hidden = true;
      document.body.classList.remove("has-result");
      return;
    }
    const result = round?.result;
    for (const id of ["outcome", "arithmetic"]) byId(id).hidden = !result;
    showHeadline(view, result && didWeWin(view, round.banker ?? 0, result.winner));
    if (result) showArithmetic(view, round, result);
    showPay(view);
    showSeatResults(view);
    byId("replay").setAttribute("href", `/rounds/${view.round_id}/replay/`);
    byId("replay").hidden = !mayOpenRound(view);
    showSeries(view);
    if (revealTimer) return;
    const hasJustEnded = view.news?.includes("scored");
    // The last trick is seen first.
    revealTimer = setTimeout(reveal, hasJustEnded ? atTempo(HOLD_MS + 300) : 0);
  };
}

/** @param {View} view @param {number} banker @param {Result["winner"]} winner */
function didWeWin(view, banker, winner) {
  return isOurs(view, banker) === (winner === "banker");
}

/** @param {View} view @param {Round} round @param {Result} result */
function showArithmetic(view, round, result) {
  setText(byId("outcome-name"), outcomeName(result, round.to_win));
  const lines =
    view.match?.duplicate || isSetDeal() || (view.stage === "series_over" && !result.levels)
      ? []
      : [outcomeLine(result), heldBackLine(view)];
  setText(byId("outcome-line"), lines.join(" ").trim());
  byId("penalty-row").hidden = !result.penalties;
  setText(byId("penalties"), signed(result.penalties ?? 0));
  setText(byId("trick-points"), String(result.trick_points));
  const { kitty_points: points, kitty_multiplier: multiplier } = result;
  setText(
    byId("kitty-sum"),
    multiplier
      ? _("Kitty taken: {points} × {multiplier}", { points, multiplier })
      : _("Kitty kept ({points} points)", { points }),
  );
  setText(byId("kitty-gain"), `+ ${points * (multiplier ?? 0)}`);
  setText(byId("total-label"), _("Attackers ({points} to win)", { points: round.to_win }));
  setText(byId("total-points"), String(result.captured));
  redraw(byId("result-kitty"), round.kitty ?? "", () => splitCards(round.kitty).map(cardPicture));
}

/** @param {View} view */
function heldBackLine({ series, round, variant }) {
  const isShort = (round?.side?.length ?? 0) < Math.floor((variant?.seats ?? 0) / 2);
  const { held_back: heldBack, hooked } = series.sheet?.slice(-1)[0] ?? {};
  const lines = [
    isShort && round?.result?.winner === "banker" ? _("One is for winning short-handed.") : "",
    heldBack ? _("A house rule stops them short.") : "",
    hooked ? _("Jacks have hooked the banker's side back.") : "",
  ];
  return lines.join(" ");
}

/** @param {View} view @param {boolean | undefined} isRoundWon */
function showHeadline(view, isRoundWon) {
  const { title, line, isWin } = verdictOf(view, isRoundWon);
  byId("result").classList.toggle("is-win", isWin);
  setText(byId("result-title"), title);
  setText(byId("series-line"), line);
  setText(byId("ending"), endingLine(view));
}

/** @param {View} view */
function showSeries(view) {
  const { sheet = [] } = view.series;
  setText(
    byId("result-levels"),
    view.match?.duplicate || isSetDeal() || view.variant ? "" : levelsLine(view),
  );
  const isFree = "new_seat" in view || view.seats.some((each) => !each || each.bot);
  const hasSeat = "private" in document.body.dataset && isFree;
  byId("late-invitation").hidden = !hasSeat || Boolean(view.watching);
  byId("take-a-seat").hidden = !hasSeat || !view.watching;
  byId("score-sheet").hidden = !sheet.length || isSetDeal();
  redraw(byId("sheet-rows"), JSON.stringify(sheet), () => sheet.map((row) => sheetRow(view, row)));
}

/** @param {View} view @param {SheetRow} row */
function sheetRow(view, row) {
  const { number, level, banker, captured, outcome, held_back: heldBack } = row;
  const hasHeld = outcome.winner === "banker";
  const [isWin, bank, winners] = isFindingFriends(view)
    ? [
        row.winners.includes(view.seat),
        nameOf(view, banker),
        hasHeld ? _("Banker") : _("Attackers"),
      ]
    : [
        didWeWin(view, banker, outcome.winner),
        sideName(view, banker),
        sideName(view, banker + Number(!hasHeld)),
      ];
  const risen = outcome.levels - (isFindingFriends(view) ? 0 : heldBack);
  const won = risen ? `${winners} +${risen}` : winners;
  const cells = [number, rankLabel(level), bank, captured, won];
  return element(
    "tr",
    isWin ? "is-win" : "",
    ...cells.map((cell) => element("td", "", String(cell))),
  );
}
