/** Shows who is in each room, from the one copy that the server sends to every lobby. */

import { byId, element, redraw, setText, within } from "../dom.js";
import { follow } from "../feed.js";
import { keepLive } from "../live-parts.js";

/** @typedef {[size: number, names: string[]]} Crowd */
/** @typedef {{doors: number, rooms: Record<string, [Crowd, Crowd, string]>}} News */

/** For a player whose wait or suspension will run out by itself. */
const WHILE_BARRED_MS = 20_000;
/** Every lobby hears of a change at the same moment. */
const SPREAD_MS = 3000;
/** A seated player's lobby is a whole page of their own, so it follows changes slowly. */
const WHILE_SEATED_MS = 10_000;

const refresh = keepLive("barred" in byId("people-now").dataset ? WHILE_BARRED_MS : 0);
let timer = 0;

follow("lobby", (/** @type {News} */ { doors, rooms }) => {
  // The shared copy would count a player who holds a seat among the people to be met.
  const isSeated = document.getElementById("way-back")?.hidden === false;
  if (String(doors) !== byId("people-now").dataset.doors)
    setTimeout(refresh, Math.random() * SPREAD_MS);
  if (isSeated) timer ||= setTimeout(refreshWhileSeated, WHILE_SEATED_MS);
  else show(rooms);
});

function refreshWhileSeated() {
  timer = 0;
  refresh();
}

/** @param {News["rooms"]} rooms */
function show(rooms) {
  for (const node of document.querySelectorAll("[data-crowd]")) {
    const [playing, waiting, watchUrl] = rooms[node.getAttribute("data-crowd") ?? ""] ?? [];
    showCrowd(within(node, ".is-playing"), playing);
    showCrowd(within(node, ".is-waiting"), waiting);
    node.closest("#people-now form")?.toggleAttribute("hidden", !playing?.[0] && !waiting?.[0]);
    const link = node.querySelector(".watch");
    link?.setAttribute("href", watchUrl ?? "");
    link?.toggleAttribute("hidden", !watchUrl);
  }
  byId("people-now").hidden = !document.querySelector("#people-now form:not([hidden])");
}

/** @param {HTMLElement} line @param {Crowd} crowd */
function showCrowd(line, [size, names] = [0, []]) {
  line.hidden = !size;
  setText(within(line, ".size"), String(size));
  const list = line.querySelector(".names");
  if (list instanceof HTMLElement)
    redraw(list, names.join("\n"), () => names.flatMap((each) => [element("bdi", "", each), " "]));
}

if (document.getElementById("friends-tables")) follow("friends", refresh);
