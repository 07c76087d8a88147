/** The line above the buttons: what is happening, what is owed, or why a move was refused. */

/** @import { Round, View } from "../protocol.js" */
/** @import { Selection } from "./selection.js" */
import { cardName, rankLabel, splitCards } from "../../cards/names.js";
import { byId, setText } from "../../dom.js";
import { _, listOf } from "../../i18n.js";
import { answeredLine, answerLine, calledLine, newAnswers } from "../words/call-words.js";
import { owedLine } from "../words/owed-words.js";
import { joinersLine } from "../words/series-words.js";
import { isMe, isMyTurn, nameOf } from "../people.js";

const NOTICE_MS = 5000;

/** @param {Selection} selection */
export function mountPrompt(selection) {
  const node = byId("prompt");
  /** @type {View} */
  let view;
  let notice = "";
  let isRefusal = false;
  let noticeTimer = 0;
  let reason = "";

  function draw() {
    const advice = answerLine(view, selection.cards) || reason;
    setText(node, notice || advice || (view.round ? promptFor(view, view.round) : ""));
    const refusal = isRefusal ? notice : "";
    // A panel may be over the prompt, so each has a line for refusals of its own.
    for (const line of document.querySelectorAll(".refusal")) setText(line, refusal);
    node.classList.toggle("is-notice", Boolean(refusal));
    node.classList.toggle("is-reason", !refusal && Boolean(notice || advice));
    node.classList.toggle("is-my-turn", isMyTurn(view));
  }

  /** @param {string} text */
  function notify(text, isNews = false) {
    [notice, isRefusal] = [text, !isNews];
    clearTimeout(noticeTimer);
    if (text) noticeTimer = setTimeout(notify, NOTICE_MS, "");
    draw();
  }

  /** Tells of something that went as it should. @param {string} text */
  const announce = (text) => notify(text, true);

  /** Says why the chosen cards were hinted. @param {string} text */
  function explain(text) {
    reason = text;
    draw();
  }

  // A refusal or a reason was about the cards that were chosen then.
  selection.addEventListener("change", () => {
    reason = "";
    if (view) notify("");
  });

  /** @param {View} next */
  function show(next) {
    const isNewTurn = next.turn !== view?.turn;
    const [answered] = newAnswers(next, view);
    view = next;
    if (isNewTurn) reason = "";
    const failure = view.news?.includes("played") || !view.news ? failedThrow(view) : "";
    if (answered && !failure) announce(answeredLine(view, answered));
    else if (view.news?.includes("called")) announce(calledLine(view));
    else if (isNewTurn && (failure || isMyTurn(view))) notify(failure);
    else if (
      view.news?.includes("joined") &&
      view.stage === "round" &&
      !view.watching &&
      !isMyTurn(view)
    )
      notify(joinersLine(view.joining ?? 1));
    else draw();
  }

  return { show, notify, announce, explain };
}

/** @param {View} view */
function failedThrow(view) {
  const plays = view.round?.trick?.plays ?? [];
  if (plays.length !== 1 || !plays[0].attempt || !isMe(view, plays[0].seat)) return "";
  const cards = listOf([...new Set(splitCards(plays[0].cards))].map(cardName));
  return _("Someone can beat part of your throw, so only that part is played: {cards}.", { cards });
}

/** @param {View} view @param {Round} round */
function promptFor(view, round) {
  if (view.watching)
    return Object.keys(round.hand).length
      ? _("{name} is showing you their hand.", { name: nameOf(view, view.seat) })
      : _("You are watching.");
  if (round.phase === "dealing") return dealingPrompt(view, round);
  if (round.to_move === undefined) return "";
  if (view.seats[view.seat]?.auto) return _("Auto-play is playing for you.");
  const name = nameOf(view, round.to_move);
  if (round.phase === "burying") return buryingPrompt(view, round, name);
  if (round.phase === "calling")
    return isMyTurn(view)
      ? _("Whoever plays a copy that you call joins your side.")
      : _("{name} is calling for friends…", { name });
  if (round.phase === "exchanging") {
    if (!isMyTurn(view)) return _("{name} may exchange the kitty…", { name });
    return round.offers
      ? _("Show a stronger set to name the trump and take the kitty, or pass.")
      : _("You hold nothing to exchange with. Pass.");
  }
  if (!isMyTurn(view)) return _("Waiting for {name}…", { name });
  return round.owed ? owedLine(round.owed) : _("Your lead.");
}

/** @param {View} view @param {Round} round @param {string} name */
function buryingPrompt(view, { kitty, exchanges, turned }, name) {
  const size = splitCards(kitty).length;
  if (exchanges)
    return isMyTurn(view)
      ? _("Choose {size} cards to bury, but not those that you showed.", { size })
      : _("{name} has exchanged, and is burying the kitty…", { name });
  const line = isMyTurn(view)
    ? _("You have the kitty. Choose {size} cards to bury.", { size })
    : _("{name} is burying the kitty…", { name });
  return turned ? `${_("Turned up: {card}.", { card: cardName(turned) })} ${line}` : line;
}

/** @param {View} view @param {Round} round */
function dealingPrompt(view, { declaration, level, banker, offers }) {
  if (!declaration) {
    const values = { level: rankLabel(level) };
    return banker === null && !("bankToLast" in document.body.dataset)
      ? _("Show a {level} to name its suit as trump. The first to declare is banker.", values)
      : _("Show a {level} to name its suit as trump, or jokers for no-trump.", values);
  }
  if (declaration.seat === view.seat) {
    return declaration.locked
      ? _("Your declaration cannot be overturned.")
      : _("Your declaration stands.");
  }
  const name = nameOf(view, declaration.seat);
  const fact =
    declaration.overturned === view.seat
      ? _("{name} has overturned you.", { name })
      : _("{name} has declared.", { name });
  if (declaration.locked) return _("{fact} That is final.", { fact });
  return offers ? _("{fact} You can overturn it.", { fact }) : fact;
}
