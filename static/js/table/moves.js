/** The buttons and keys that make a move: play or bury, hint, clear, and auto-play. */

/** @import { Ask, View } from "./protocol.js" */
/** @import { Selection } from "./selection.js" */
import { splitCards } from "../cards/names.js";
import { buttonById, byId, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { isMyTurn } from "./people.js";

/** @param {Ask} ask @param {Selection} selection */
export function mountMoves(ask, selection) {
  const [play, hint, clear, auto] = ["play", "hint", "clear", "auto"].map(buttonById);
  /** @type {View} */
  let view;
  let isSending = false;
  /** @type {string[]} */
  let hints = [];
  let hintsShown = 0;

  function draw() {
    const { phase, kitty } = view.round ?? {};
    const chosen = selection.cards.length;
    const size = phase === "burying" ? splitCards(kitty).length : 0;
    const isAuto = Boolean(view.seats[view.seat]?.auto);
    byId("moves").hidden = isAuto || (phase !== "burying" && phase !== "playing");
    byId("take-back").hidden = !isAuto || phase === "dealing";
    setText(play, size ? _("Bury {chosen}/{size}", { chosen, size }) : _("Play"));
    play.disabled = isSending || !isMyTurn(view) || (size ? chosen !== size : !chosen);
    hint.disabled = !isMyTurn(view);
    clear.disabled = !chosen;
    auto.hidden = view.stage !== "round";
    auto.setAttribute("aria-pressed", String(isAuto));
  }

  async function send() {
    isSending = true;
    draw();
    const type = view.round?.phase === "burying" ? "bury" : "play";
    await ask({ type, turn: view.turn ?? 0, cards: selection.cards.join(" ") });
    isSending = false;
    draw();
  }

  async function nextHint() {
    const turn = view.turn ?? 0;
    if (!hints.length) {
      const reply = await ask({ type: "hint", turn });
      if (reply.type !== "hints" || turn !== view.turn) return;
      hints = reply.plays;
    }
    selection.chooseCards(splitCards(hints[hintsShown++ % hints.length]));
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

  play.addEventListener("click", send);
  hint.addEventListener("click", nextHint);
  clear.addEventListener("click", () => selection.choose([]));
  auto.addEventListener("click", () => ask({ type: "auto", on: !view.seats[view.seat]?.auto }));
  byId("take-back").addEventListener("click", () => ask({ type: "auto", on: false }));
  selection.addEventListener("change", draw);
  // A button that was clicked with the mouse would keep the focus, and take Enter from Play.
  document.addEventListener("click", ({ detail, target }) => {
    if (detail && target instanceof HTMLElement && target.matches("#moves *, .tools *"))
      target.closest("button")?.blur();
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (byId("moves").hidden || document.querySelector("dialog[open], :popover-open")) return;
    // Enter belongs to any other control that has the focus.
    const isFree =
      event.target === document.body || byId("hand").contains(/** @type {Node} */ (event.target));
    const button = { Enter: isFree ? play : undefined, h: hint, H: hint, Escape: clear }[event.key];
    if (!button) return;
    event.preventDefault();
    button.click();
  });

  /** @param {View} next */
  return (next) => {
    const isNewTurn = next.turn !== view?.turn;
    view = next;
    if (isNewTurn) {
      [hints, hintsShown] = [[], 0];
      preselect();
    }
    draw();
  };
}
