/** For a player in a tournament: keeps its banner current, and takes them to each new table. */

import { onVisible } from "../dom.js";
import { follow } from "../feed.js";
import { pageIn, poll } from "../polling.js";

/** In case the feed is out of reach. */
const LOOK_EVERY_MS = 60_000;
const VISITED = "shengji-match-table";
const address = document.querySelector("[data-reminders]")?.getAttribute("data-reminders") ?? "";

/** @param {Response} response */
async function show(response) {
  if (!response.ok) return;
  const page = await pageIn(response);
  const [fresh, shown] = [page, document].map((each) => each.getElementById("reminders"));
  if (fresh && shown && !fresh.isEqualNode(shown)) shown.replaceWith(fresh);
  const table = fresh?.querySelector("[data-table]")?.getAttribute("href");
  // Once for each table, so that the standings can be read, and a second tab stays where it is.
  if (!table || localStorage.getItem(VISITED) === table) return;
  if (document.hidden) {
    document.title = `● ${fresh?.querySelector("[data-table]")?.textContent}`;
    return;
  }
  localStorage.setItem(VISITED, table);
  if (location.pathname !== table) location.assign(table);
}

const look = poll(() => fetch(address), show, LOOK_EVERY_MS);
follow("reminders", look);
onVisible(look);
