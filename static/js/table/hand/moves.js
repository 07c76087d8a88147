/** The buttons and keys that make a move: play, queue a play or bury, hint, clear, and auto-play. */

/** @import { Ask, View } from "../protocol.js" */
/** @import { mountCalling } from "./calling.js" */
/** @import { mountPrompt } from "./prompt.js" */
/** @import { Selection } from "./selection.js" */
import { splitCards } from "../../cards/names.js";
import { buttonById, byId, setText } from "../../dom.js";
import { _ } from "../../i18n.js";
import { preferences } from "../../preferences.js";
import { isForTheTable, latinKey } from "../dialogs.js";
import { isMyTurn } from "../people.js";
import { answerLine, answersOf } from "../words/call-words.js";
import { reasonLine } from "../words/reason-words.js";

/** As long as a bot's pause, whatever the hand. */
const FORCED_PLAY_MS = 800;
const SECOND_TAP_MS = 1200;
/** By phase. @type {Record<string, "bury" | "exchange" | "play">} */
const MOVES = { burying: "bury", exchanging: "exchange", playing: "play" };

/** @param {Ask} ask @param {Selection} selection @param {ReturnType<typeof mountPrompt>} prompt @param {ReturnType<typeof mountCalling>} calling */
export function mountMoves(ask, selection, { explain, notify }, calling) {
  const [play, hint, clear, undo, auto] = ["play", "hint", "clear", "undo", "auto"].map(buttonById);
  /** @type {View} */
  let view;
  let isSending = false;
  /** The chosen cards are to be played when the turn comes. */
  let isQueued = false;
  /** The player has been told that the chosen cards would lose a call. */
  let isWarned = false;
  /** @type {string[]} */
  let hints = [];
  let hintsShown = 0;
  let reason = "";
  const isUnaided = "unaided" in document.body.dataset;

  function draw() {
    const { phase, kitty } = view.round ?? {};
    const chosen = selection.cards.length;
    const size = phase === "burying" ? splitCards(kitty).length : 0;
    const isAuto = !view.watching && Boolean(view.seats[view.seat]?.auto);
    byId("moves").hidden =
      isAuto || view.watching || !(phase === "calling" || (phase && phase in MOVES));
    byId("stop-auto").hidden = !isAuto || phase === "dealing";
    const toQueue = cardsToQueue(view);
    if (size) setText(play, _("Bury {chosen}/{size}", { chosen, size }));
    else if (phase === "exchanging") setText(play, chosen ? _("Exchange") : _("Pass"));
    else if (phase === "calling") setText(play, _("Call"));
    else if (toQueue) setText(play, isQueued ? _("Cancel the play") : _("Play on my turn"));
    else setText(play, isWarned ? _("Play anyway") : _("Play"));
    const isReady = size ? chosen === size : chosen > 0 || phase !== "playing";
    const canQueue = toQueue > 0 && chosen === toQueue && selection.followsSuit;
    play.disabled = isSending || !(isMyTurn(view) ? isReady : canQueue);
    play.classList.toggle("primary", !isQueued && chosen === (view.round?.owed?.total ?? chosen));
    hint.disabled = isUnaided || !isMyTurn(view) || isLastPlay();
    clear.disabled = !chosen;
    // With nothing to clear, its place is free.
    clear.hidden = !chosen && Boolean(view.may_take_back);
    undo.hidden = !clear.hidden;
    auto.hidden = isUnaided || view.stage !== "round" || Boolean(view.watching);
    auto.setAttribute("aria-pressed", String(isAuto));
  }

  /** Whether the seat must play every card that it has left. */
  function isLastPlay() {
    return selection.held.length === (view.round?.owed?.total ?? 1);
  }

  async function send() {
    isSending = true;
    draw();
    const type = MOVES[view.round?.phase ?? ""] ?? "play";
    const turn = view.turn ?? 0;
    if (view.round?.phase === "calling") await ask({ type: "call", turn, calls: calling.calls() });
    else await ask({ type, turn, cards: selection.cards.join(" ") });
    isSending = false;
    draw();
  }

  /** A play that would lose a call takes a second press, unless there is no other. */
  function sendOrWarn() {
    const { owed } = view.round ?? {};
    const isForced = isLastPlay() || splitCards(owed?.forced).length === owed?.total;
    if (isWarned || isForced || !answersOf(view, selection.cards).loses) return void send();
    isWarned = true;
    notify(answerLine(view, selection.cards));
    draw();
  }

  function press() {
    // A panel has the hand's place. This press brings the hand back, and plays nothing unseen.
    if (getComputedStyle(byId("hand")).visibility === "hidden") return;
    if (isMyTurn(view)) return sendOrWarn();
    isQueued = !isQueued;
    draw();
  }

  async function nextHint() {
    if (view.round?.phase === "calling") return calling.suggest();
    const turn = view.turn ?? 0;
    if (!hints.length) {
      const reply = await ask({ type: "hint", turn });
      if (reply.type !== "hints" || turn !== view.turn) return;
      [hints, reason] = [reply.plays, reasonLine(reply.why, view)];
    }
    const at = hintsShown++ % hints.length;
    selection.chooseCards(splitCards(hints[at]));
    explain(at ? "" : hints[at] ? reason : `${_("Better to pass.")} ${reason}`);
  }

  /** Keeps what was chosen out of turn if it can be used, and adds what is forced. */
  function preselect() {
    const owed = view.round?.owed;
    if (!owed) return;
    const usable = splitCards(owed.usable);
    const kept = selection.held.filter(
      ({ key, card }) => selection.has(key) && usable.includes(card),
    );
    selection.chooseCards(
      splitCards(owed.forced),
      kept.map(({ key }) => key),
    );
  }

  /** The last trick plays itself, and other forced plays do if the player wishes. @param {number | undefined} turn */
  function playIfForced(turn) {
    const { owed, phase } = view.round ?? {};
    const held = selection.held.map(({ card }) => card);
    const cards = owed ? splitCards(owed.forced) : held;
    const isForced = phase === "playing" && cards.length === (owed?.total ?? 1);
    const isDue = turn === view.turn && isMyTurn(view) && !isSending && !byId("moves").hidden;
    const isWanted = preferences.play_forced || isLastPlay();
    if (!isForced || !isDue || !isWanted) return;
    selection.chooseCards(cards);
    send();
  }

  play.addEventListener("click", press);
  byId("hand").addEventListener("flick", () => {
    if (view.round?.phase === "playing" && !byId("moves").hidden) play.click();
  });
  hint.addEventListener("click", nextHint);
  undo.addEventListener("click", () => ask({ type: "take_back", turn: view.turn ?? 0 }));
  clear.addEventListener("click", () => {
    selection.choose([]);
    // A second tap must not land on the button that takes its place.
    undo.disabled = true;
    setTimeout(() => (undo.disabled = false), SECOND_TAP_MS);
  });
  auto.addEventListener("click", () => ask({ type: "auto", on: !view.seats[view.seat]?.auto }));
  byId("stop-auto").addEventListener("click", () => ask({ type: "auto", on: false }));
  selection.addEventListener("change", () => {
    isQueued = isWarned = false;
    draw();
  });
  // A button that was clicked with the mouse would keep the focus, and take Enter from Play.
  document.addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof Element && target.matches("#moves *, .tools *"))
      target.closest("button")?.blur();
  });
  document.addEventListener("keydown", (event) => {
    if (byId("moves").hidden || !isForTheTable(event)) return;
    // Enter belongs to any other control that has the focus.
    const isFree =
      event.target === document.body || byId("hand").contains(/** @type {Node} */ (event.target));
    const button = { Enter: isFree ? play : undefined, H: hint, Escape: clear }[latinKey(event)];
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  /** @param {View} next */
  return (next) => {
    const isNewTurn = next.turn !== view?.turn;
    // Views are missed while the link is down, and a play is queued for one trick only.
    isQueued &&= trickKey(next) === trickKey(view) && !next.news?.includes("taken_back");
    view = next;
    if (isNewTurn) {
      [hints, hintsShown, isWarned] = [[], 0, false];
      const isDue = isQueued && isMyTurn(view) && !view.seats[view.seat]?.auto;
      isQueued &&= cardsToQueue(view) > 0;
      if (isDue) sendOrWarn();
      else preselect();
      // Or a play that was taken back would be made again at once.
      if (!view.news?.includes("taken_back")) setTimeout(playIfForced, FORCED_PLAY_MS, view.turn);
    }
    draw();
  };
}

/** How many cards a seat will follow with, while the lead is down and its turn is yet to come. @param {View} view */
function cardsToQueue(view) {
  const plays = view.round?.trick?.plays ?? [];
  const isToCome = plays.length > 0 && !plays.some(({ seat }) => seat === view.seat);
  return isToCome && !isMyTurn(view) ? splitCards(plays[0].cards).length : 0;
}

/** It changes with the round, the trick, and the seat's own play. @param {View} view */
function trickKey({ round_id: roundId, round }) {
  return JSON.stringify([roundId, round?.hand, round?.trick?.plays[0]]);
}
