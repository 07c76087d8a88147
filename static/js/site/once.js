/** A button does its job once, however fast it is pressed and however old its page. */

/** A form whose answer never comes may be sent again after this. */
const RESEND_MS = 8000;
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 24;
/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();

/** Another tab may have been given a newer token than this page has. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )shengji_csrf=(\w+)/)?.[1] ?? "";
}

// The second click of a double tap would undo a toggle, or land on whatever the first has opened.
addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (event.detail < 2 || !button || button.closest("[data-repeats]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// A finger's second tap may land on the next page, where the browser counts it as the first.
/** @type {{ x: number, y: number, at: number } | null} */
const tapBefore = JSON.parse(sessionStorage.getItem("tap") ?? "null");
// In older browsers a click does not say what made it.
let isTouch = false;
addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
addEventListener(
  "click",
  (event) => {
    if (!isTouch || !event.detail) return;
    const { clientX: x, clientY: y } = event;
    sessionStorage.setItem("tap", JSON.stringify({ x, y, at: Date.now() }));
    if (!tapBefore || Date.now() > tapBefore.at + DOUBLE_TAP_MS) return;
    if (Math.hypot(x - tapBefore.x, y - tapBefore.y) > FINGER_PX) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (event.timeStamp < (sentAt.get(form) ?? -Infinity) + RESEND_MS) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  const field = form.querySelector("[name=csrfmiddlewaretoken]");
  if (field && csrfToken()) field.setAttribute("value", csrfToken());
});

// Back may bring the page again with its script still running.
addEventListener("pageshow", () => {
  for (const form of document.forms) sentAt.delete(form);
});
