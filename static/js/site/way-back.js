/** Keeps the banner that leads back to the player's seat current, and counts down its deadline. */

import { byId, onVisible, setText, within } from "../dom.js";
import { follow } from "../feed.js";
import { minutesAndSeconds } from "../i18n.js";
import { pageIn, poll } from "../polling.js";

const LOOK_EVERY_MS = 20_000;
const banner = byId("way-back");
/** @type {number | undefined} */
let endsAt;
let calmTitle = "";

/** @param {HTMLElement} source */
function readDeadline(source) {
  const { ms } = within(source, "[role=timer]").dataset;
  endsAt = ms ? performance.now() + Number(ms) : undefined;
}

function tick() {
  const seconds = Math.max(0, Math.floor(((endsAt ?? 0) - performance.now()) / 1000));
  const left = minutesAndSeconds(seconds);
  setText(within(banner, "[role=timer]"), endsAt === undefined ? "" : left);
  showCall(banner.matches(".is-waiting.is-due"));
}

/** The call to a table reaches a tab that is not in front, by its title. @param {boolean} isCalled */
function showCall(isCalled) {
  if (isCalled && !calmTitle) {
    calmTitle = document.title;
    document.dispatchEvent(new Event("called"));
  }
  if (isCalled) document.title = `● ${within(banner, "[role=status]").textContent}`;
  else if (calmTitle) [document.title, calmTitle] = [calmTitle, ""];
}

/** Asking also keeps a waiting player's place, so for them it goes on in the background. */
function ask() {
  const isWanted = !document.hidden || banner.matches(".is-waiting");
  return isWanted ? fetch(banner.dataset.source ?? "") : null;
}

/** @param {Response} response */
async function hear(response) {
  if (!response.ok) return;
  const page = await pageIn(response);
  const fresh = within(page.body, "#way-back");
  const isPractising = "practising" in document.body.dataset;
  const hasNews = !fresh.hidden && (!isPractising || fresh.matches(".is-waiting"));
  if (hasNews) show(fresh);
  else if (banner.matches(".is-waiting")) showLapse();
  else if (!banner.matches(".has-lapsed")) banner.hidden = true;
}

/** What is the same stays in place, so that nothing is replaced under a finger. @param {HTMLElement} fresh */
function show(fresh) {
  banner.hidden = false;
  banner.className = fresh.className;
  banner.dataset.room = fresh.dataset.room ?? "";
  setText(within(banner, "[role=status]"), within(fresh, "[role=status]").textContent ?? "");
  const [shown, wanted] = [banner, fresh].map((each) => within(each, "form"));
  if (waysOf(shown) !== waysOf(wanted)) shown.replaceWith(wanted);
  readDeadline(fresh);
  tick();
}

/** @param {HTMLElement} form */
function waysOf(form) {
  const link = form.querySelector("a")?.getAttribute("href");
  return [form.getAttribute("action"), form.textContent, link].join();
}

function showLapse() {
  banner.className = "way-back has-lapsed";
  endsAt = undefined;
  setText(within(banner, "[role=status]"), banner.dataset.lapsed ?? "");
  const form = within(banner, "form");
  form.setAttribute("action", banner.dataset.room ?? "");
  form.querySelector("a")?.remove();
  setText(within(form, "button"), banner.dataset.again ?? "");
  tick();
}

readDeadline(banner);
setInterval(tick, 250);
const look = poll(ask, hear, LOOK_EVERY_MS);
follow("seat", look);
onVisible(look);
