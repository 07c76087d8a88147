/** A visitor who is waiting for a seat gets the page again once it offers one. */

const LOOK_EVERY_MS = 2000;

setInterval(async () => {
  const response = await fetch(location.href).catch(() => null);
  if (!response) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.querySelector("[data-waiting]")) location.replace(location.href);
}, LOOK_EVERY_MS);
