/** Tells the server this browser's time zone, in which pages then give their times. */

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `shengji_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;
