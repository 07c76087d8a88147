/**
 * Keeps the parts of a page that are marked `data-live` as the server now has them. A part that
 * holds a form gives the mark a value, and is left alone for as long as that stays the same.
 */

const LOOK_EVERY_MS = 3000;

async function look() {
  // A costly page names its revision, and answers 204 while that is still the latest.
  const revision = document.querySelector("[data-revision]")?.getAttribute("data-revision");
  const headers = { "X-Revision": revision ?? "" };
  const response = await fetch(location.href, { headers }).catch(() => null);
  if (response?.status !== 200) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const [fresh, key] = [page.getElementById(part.id), part.getAttribute("data-live")];
    if (fresh && (key ? key !== fresh.dataset.live : !fresh.isEqualNode(part)))
      part.replaceWith(fresh);
  }
}

setInterval(() => document.hidden || look(), LOOK_EVERY_MS);
document.addEventListener("visibilitychange", () => document.hidden || look());
