/** Keeps the friends page current: requests as they come, and who is online twice a minute. */

import { follow } from "../feed.js";
import { keepLive } from "../live-parts.js";

const refresh = keepLive(30_000);
let hasHeard = false;
follow("inbox", () => {
  if (hasHeard) refresh();
  hasHeard = true;
});
