/** Keeps the banner that leads back to the player's seat current, and counts down its deadline. */

import { byId, setText, within } from "./dom.js";

const LOOK_EVERY_MS = 3000;
const banner = byId("way-back");
/** @type {number | undefined} */
let endsAt;

/** @param {HTMLElement} source */
function readDeadline(source) {
  const { ms } = within(source, "[role=timer]").dataset;
  endsAt = ms ? performance.now() + Number(ms) : undefined;
}

function tick() {
  const seconds = Math.max(0, Math.floor(((endsAt ?? 0) - performance.now()) / 1000));
  const left = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  setText(within(banner, "[role=timer]"), endsAt === undefined ? "" : left);
}

async function look() {
  const response = await fetch(banner.dataset.source ?? "").catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = within(page.body, "#way-back");
  banner.hidden = fresh.hidden;
  if (fresh.hidden) return;
  // The parts stay in place, so that nothing is replaced under a finger.
  banner.className = fresh.className;
  setText(within(banner, "[role=status]"), within(fresh, "[role=status]").textContent ?? "");
  within(banner, "a").setAttribute("href", within(fresh, "a").getAttribute("href") ?? "");
  readDeadline(fresh);
}

readDeadline(banner);
setInterval(tick, 250);
setInterval(() => document.hidden || look(), LOOK_EVERY_MS);
document.addEventListener("visibilitychange", () => document.hidden || look());
