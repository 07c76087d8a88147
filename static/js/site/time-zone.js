/** Tells the server this browser's time zone, in which pages then give their times. */

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `shengji_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

// The first page was made without the cookie.
const format = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) {
  const at = new Date(time.dateTime);
  time.textContent = format.format(at) + ("zoned" in time.dataset ? ` ${zoneOf(at)}` : "");
}

/** Such as `UTC+8`, as the server writes it. @param {Date} at */
function zoneOf(at) {
  const east = -at.getTimezoneOffset();
  const [hours, minutes] = [Math.floor(Math.abs(east) / 60), Math.abs(east) % 60];
  return east ? `UTC${east < 0 ? "-" : "+"}${hours}${minutes ? `:${minutes}` : ""}` : "UTC";
}
