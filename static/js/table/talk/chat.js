/** Phrases and chat: the panel, and the words that show for a moment by the speaker's plate. */

/** @import { Ask, Chat, ChatLine, Emote, View } from "../protocol.js" */
import { byId, element, redraw, setText, within } from "../../dom.js";
import { _ } from "../../i18n.js";
import { prefer, preferences } from "../../preferences.js";
import { EMOTES, flyEmote, mountEmotes } from "./emotes.js";
import { Panel } from "../dock/panels.js";
import { isMe, isMyTurn, nameOf } from "../people.js";
import { mountReporting } from "./reporting.js";
import { seatNode } from "../felt/seats.js";
import { sound } from "../effects/sounds.js";
import { speak } from "../effects/voice.js";

const BUBBLE_MS = 4000;
const LINES_KEPT = 50;

/** @type {Record<string, string>} */
const PHRASES = {
  hello: _("Hello, all"),
  well_played: _("Well played!"),
  thanks: _("Thanks, partner"),
  sorry: _("Sorry, my mistake"),
  hurry: _("Your turn, friend"),
  wait: _("One moment"),
  lucky: _("What luck!"),
  good_game: _("Good game"),
};

/** @param {Ask} ask */
export function mountChat(ask) {
  const [panel, list] = [new Panel("chat", "talk"), byId("chat-lines")];
  const emotes = mountEmotes(ask, () => panel.makeWay());
  const openReport = mountReporting();
  /** @type {View} */
  let view;
  /** @type {ChatLine[]} */
  let lines = [];

  for (const [phrase, words] of Object.entries(PHRASES)) {
    const button = element("button", "button small", words);
    button.addEventListener("click", () => {
      panel.makeWay();
      ask({ type: "say", phrase });
    });
    byId("phrases").append(button);
  }
  document.getElementById("say")?.addEventListener("submit", async (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (within(byId("say"), "input"));
    const text = input.value;
    input.value = "";
    const reply = await ask({ type: "say", text });
    if (reply.type === "refused") input.value ||= text;
  });
  panel.addEventListener("toggle", () => {
    byId("talk").classList.remove("has-news");
    list.scrollTop = list.scrollHeight;
  });
  byId("close-chat").addEventListener("click", () => panel.toggle(false));
  panel.node.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    panel.toggle(false);
    panel.button.focus();
  });
  byId("felt").addEventListener("click", ({ target }) => {
    const seat = target instanceof Element && target.closest(".portrait")?.closest(".seat");
    if (!seat) return;
    panel.toggle(true);
    emotes.aimAt(Number(seat.getAttribute("data-seat")));
  });

  /** @param {{player: number}} line */
  const isHeard = (line) => !preferences.muted.includes(line.player);

  /** A spectator may have given a player's name. @param {ChatLine} line */
  function speakerOf({ player, name }) {
    const isWatching = view.named_spectators?.some((each) => each.player === player);
    return isWatching ? _("{name} (watching)", { name }) : name;
  }

  function draw() {
    const heard = lines.filter(isHeard);
    const build = () =>
      heard.map((line) =>
        element("li", "", element("bdi", "", speakerOf(line)), " ", wordsOf(line)),
      );
    if (redraw(list, heard.map(({ id }) => id).join(), build)) list.scrollTop = list.scrollHeight;
    // Someone who has left can still be muted or reported for what they said.
    const names = new Map(lines.map(({ player, name }) => [player, name]));
    view.seats.forEach((each, seat) => each?.player && names.set(each.player, nameOf(view, seat)));
    names.delete((view.watching ? view.spectator : view.seats[view.seat]?.player) ?? 0);
    const others = [...names].map(([player, name]) => ({ player, name }));
    redraw(byId("tablemates"), JSON.stringify(others), () => others.map(tablemate));
  }

  /** @param {{player: number, name: string}} other */
  function tablemate({ player, name }) {
    const mute = element("button", "button small", _("Mute"));
    const report = element("button", "button small", _("Report"));
    mute.setAttribute("aria-pressed", String(preferences.muted.includes(player)));
    mute.addEventListener("click", () => {
      const rest = preferences.muted.filter((each) => each !== player);
      const isMuting = rest.length === preferences.muted.length;
      prefer({ muted: isMuting ? [...rest, player].slice(-500) : rest });
      mute.setAttribute("aria-pressed", String(isMuting));
      draw();
    });
    report.addEventListener("click", () => openReport(player, name));
    return element("li", "", element("bdi", "", name), mute, ...(view.watching ? [] : [report]));
  }

  /** @param {ChatLine} line */
  function bubble(line) {
    const seat = view.seats.findIndex((each) => each?.player === line.player);
    if (seat < 0) return void (panel.isOpen || byId("talk").classList.add("has-news"));
    const node = element("span", "bubble");
    const plate = within(seatNode(view, seat), ".plate");
    setText(node, wordsOf(line));
    plate.querySelector(".bubble")?.remove();
    plate.append(node);
    setTimeout(() => node.remove(), BUBBLE_MS);
    if (line.phrase) speak(wordsOf(line));
    if (isMe(view, seat)) return;
    sound("chat", "sound_chat");
    if (!panel.isOpen) byId("talk").classList.add("has-news");
  }

  return {
    /** @param {View} next */
    show(next) {
      const isCalled =
        (isMyTurn(next) && next.turn !== view?.turn) || (view && next.stage !== view.stage);
      if (isCalled && !document.activeElement?.matches("#say input")) panel.makeWay();
      view = next;
      emotes.show(view);
      draw();
    },
    /** @param {Emote} news */
    see(news) {
      const from = view?.seats.findIndex((each) => each?.player === news.player) ?? -1;
      if (from < 0 || !isHeard(news) || !(news.emote in EMOTES)) return;
      flyEmote(view, from, news);
      sound("chat", "sound_chat");
      const words = {
        from: nameOf(view, from),
        to: nameOf(view, news.to),
        emote: EMOTES[news.emote],
      };
      setText(byId("emote-news"), _("{emote} from {from} to {to}", words));
    },
    /** @param {Chat} chat */
    hear(chat) {
      lines = [...(chat.is_earlier ? [] : lines), ...chat.lines].slice(-LINES_KEPT);
      if (!view) return;
      if (!chat.is_earlier) chat.lines.filter(isHeard).forEach(bubble);
      draw();
    },
  };
}

/** @param {ChatLine} line */
function wordsOf({ phrase = "", text = "" }) {
  return PHRASES[phrase] ?? text;
}
