/** Tells the server this browser's time zone, in which pages then give their times. */

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `shengji_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

// The first page was made without the cookie.
const format = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" });
for (const time of document.querySelectorAll("time"))
  time.textContent = format.format(new Date(time.dateTime));
