/** The table page. The server judges; each part here only draws the latest view. */

/** @import { Ask, Link, News, View } from "./protocol.js" */
import { rememberHash } from "../deal/memory.js";
import { byId, setText } from "../dom.js";
import { mountAlerts } from "./alerts.js";
import { mountChat } from "./chat.js";
import { mountClock } from "./clock.js";
import { mountCounter } from "./counter.js";
import { mountDeclaring } from "./declaring.js";
import { mountDialogs } from "./dialogs.js";
import { mountGathering } from "./gathering.js";
import { mountHand } from "./hand.js";
import { mountKitty } from "./kitty.js";
import { mountLeaving } from "./leaving.js";
import { mountLesson } from "./lesson.js";
import { mountLink } from "./link.js";
import { mountMatch } from "./match.js";
import { mountMatching } from "./matching.js";
import { mountMoves } from "./moves.js";
import { mountNotices } from "./notices.js";
import { mountSettings } from "./preferences.js";
import { mountPrompt } from "./prompt.js";
import { mountReadiness } from "./readiness.js";
import { refusalLine } from "./refusal-words.js";
import { mountResult } from "./result.js";
import { mountSeats } from "./seats.js";
import { Selection } from "./selection.js";
import { TableSocket } from "./socket.js";
import { showStatus } from "./status.js";
import { mountTrick } from "./trick.js";

const page = document.body;
const socket = new TableSocket(
  `${page.dataset.code}${page.dataset.watching ? `/${page.dataset.watching}` : ""}`,
  onNews,
  onLink,
);
const selection = new Selection();
/** @type {View | undefined} */
let current;
let remembered = "";

/** @type {Ask} */
async function ask(request) {
  const reply = await socket.request(request);
  if (current && reply.type === "refused" && !isDoneAlready(request.type, reply.code)) {
    prompt.notify(refusalLine(reply.code, current));
  }
  return reply;
}

/** By an earlier press whose answer was lost or is on its way, or by someone else. @param {string} type @param {string} code */
function isDoneAlready(type, code) {
  const isSwitch = ["start", "ready", "auto", "stand_in"].includes(type);
  return code === "repeated" || (isSwitch && code === "not_now");
}

const prompt = mountPrompt(selection);
const leaving = mountLeaving(ask);
const chat = mountChat(ask);
const openings = { room: mountMatching, guided: mountLesson, match: mountMatch };
const mountOpening =
  Object.entries(openings).find(([kind]) => kind in page.dataset)?.[1] ?? mountGathering;
const showNotices = mountNotices();
const showLink = mountLink(() => socket.connect());
const parts = [
  showStatus,
  mountSeats(ask),
  mountClock(),
  mountTrick(),
  mountHand(selection),
  mountKitty(selection),
  mountDeclaring(ask),
  mountMoves(ask, selection),
  mountOpening(ask),
  mountCounter(),
  mountAlerts(),
  chat.show,
  mountResult(),
  mountReadiness(ask),
  prompt.show,
  leaving.show,
];

/** @param {News} news */
function onNews(news) {
  if (news.type === "chat") chat.hear(news);
  else if (news.type === "notices") showNotices(news);
  else onView(news);
}

/** @param {View} view */
function onView(view) {
  current = view;
  Object.assign(page.dataset, {
    seq: view.seq,
    decks: view.decks,
    phase: view.round?.phase ?? view.stage,
  });
  setText(byId("deal-hash"), view.seed_hash?.slice(0, 12) ?? "");
  if (view.round?.phase === "dealing" && view.seed_hash !== remembered)
    rememberHash(view.round_id ?? 0, (remembered = view.seed_hash ?? ""));
  selection.hold(view);
  for (const show of parts) show(view);
}

/** @param {Link} link */
function onLink(link) {
  const destination = leaving.destination();
  if (destination && (link === "unseated" || link === "closed")) location.assign(destination);
  else showLink(link);
}

mountDialogs();
mountSettings();
socket.connect();
