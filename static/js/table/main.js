/** The table page. The server judges; each part here only draws the latest view. */

/** @import { Ask, Link, News, View } from "./protocol.js" */
import { mountSettings, preferences } from "../preferences.js";
import { mountAfterword } from "./result/afterword.js";
import { mountAlerts } from "./effects/alerts.js";
import { mountCalling } from "./hand/calling.js";
import { showCalls } from "./felt/calls.js";
import { mountCelebrating } from "./effects/celebrating.js";
import { mountChat } from "./talk/chat.js";
import { mountClock } from "./felt/clock.js";
import { mountCounter } from "./dock/counter.js";
import { mountDeclaring } from "./hand/declaring.js";
import { mountDialogs } from "./dialogs.js";
import { mountFairDeal } from "./fair-deal.js";
import { mountGathering } from "./opening/gathering.js";
import { mountHand } from "./hand/hand.js";
import { showJoining } from "./opening/joining.js";
import { mountHold } from "./private/hold.js";
import { mountHosting } from "./private/hosting.js";
import { mountSpectators } from "./private/spectators.js";
import { showTerms } from "./private/terms.js";
import { mountKitty } from "./hand/kitty.js";
import { mountLeaving } from "./result/leaving.js";
import { mountLesson } from "./opening/lesson.js";
import { mountLink } from "./link.js";
import { mountMatch } from "./opening/match.js";
import { mountMatching } from "./opening/matching.js";
import { mountMoves } from "./hand/moves.js";
import { mountNotices } from "./talk/notices.js";
import { mountPrompt } from "./hand/prompt.js";
import { mountReadiness } from "./result/readiness.js";
import { mountRecall } from "./dock/recall.js";
import { refusalLine } from "./words/refusal-words.js";
import { mountResult } from "./result/result.js";
import { mountSeats } from "./felt/seats.js";
import { Selection } from "./hand/selection.js";
import { TableSocket } from "./socket.js";
import { showStatus } from "./status.js";
import { mountTrick } from "./felt/trick.js";

const page = document.body;
const socket = new TableSocket(
  `${page.dataset.code}${page.dataset.watching ? `/${page.dataset.watching}` : ""}`,
  onNews,
  onLink,
);
const selection = new Selection();
/** @type {View | undefined} */
let current;
let isMoving = false;
/** Where a waiting partner learns what has become of the pair, on losing this seat. */
let pairingPage = "";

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
  const isSwitch = ["start", "ready", "step_away", "auto", "stand_in", "pause", "answer"].includes(
    type,
  );
  return code === "repeated" || (isSwitch && code === "not_now");
}

const prompt = mountPrompt(selection);
const calling = mountCalling();
const leaving = mountLeaving(ask);
const chat = mountChat(ask);
const openings = { room: mountMatching, guided: mountLesson, match: mountMatch };
const mountOpening =
  Object.entries(openings).find(([kind]) => kind in page.dataset)?.[1] ?? mountGathering;
const showHand = mountHand(selection);
const showNotices = mountNotices();
const showLink = mountLink(() => socket.connect());
const privateParts =
  "private" in page.dataset
    ? [
        showTerms,
        mountHosting(ask, prompt.announce),
        mountSpectators(ask, prompt.announce),
        mountHold(ask, prompt.announce),
      ]
    : [];
const parts = [
  showStatus,
  mountSeats(ask),
  showCalls,
  mountClock(),
  mountTrick(),
  showHand,
  mountKitty(selection),
  mountDeclaring(ask),
  calling.show,
  mountMoves(ask, selection, prompt, calling),
  mountOpening(ask),
  mountCounter(),
  mountRecall(),
  mountFairDeal(),
  mountAlerts(),
  mountCelebrating(),
  chat.show,
  mountResult(),
  mountAfterword(),
  mountReadiness(ask),
  prompt.show,
  ...privateParts,
];

/** @param {News} news */
function onNews(news) {
  if (news.type === "chat") chat.hear(news);
  else if (news.type === "emote") chat.see(news);
  else if (news.type === "notices") showNotices(news);
  else onView(news);
}

/** @param {View} mine */
function onView(mine) {
  // Whoever waits for a bot's seat sees the table as a spectator does.
  const view = (current = mine.wait?.table ?? mine);
  page.toggleAttribute("data-watching", Boolean(view.watching));
  Object.assign(page.dataset, {
    seq: view.seq,
    decks: view.decks,
    phase: view.round?.phase ?? view.stage,
  });
  selection.hold(view, preferences.hand_order);
  for (const show of parts) show(view);
  showJoining(mine);
  const isPairWaiting = mine.paired && (mine.wait || mine.stage === "gathering");
  pairingPage =
    (isPairWaiting && document.getElementById("to-pairing")?.getAttribute("href")) || "";
  leaving.show(mine);
}

/** @param {Link} link */
function onLink(link) {
  const destination = leaving.destination() || (isMoving ? "" : pairingPage);
  const isGone = link === "unseated" || link === "closed";
  if (isGone && destination) location.assign(destination);
  else if (!(isGone && isMoving)) showLink(link);
}

// A form that leads to another table gives up this seat before the next page comes.
addEventListener("submit", (event) => (isMoving ||= !event.defaultPrevented));
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && isMoving) location.reload();
});

mountDialogs();
mountSettings();
document.addEventListener("preferences", () => {
  if (!current) return;
  selection.hold(current, preferences.hand_order);
  showHand(current);
});
socket.connect();
