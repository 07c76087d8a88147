/** For a player in a tournament: keeps its banner current, and takes them to each new table. */

const LOOK_EVERY_MS = 3000;
const VISITED = "shengji-match-table";
const address = document.querySelector("[data-reminders]")?.getAttribute("data-reminders") ?? "";

async function look() {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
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

setInterval(look, LOOK_EVERY_MS);
document.addEventListener("visibilitychange", () => document.hidden || look());
look();
