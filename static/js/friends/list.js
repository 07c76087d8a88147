/** Keeps the friends page current: requests as they come, and who is online twice a minute. */

import { follow } from "../feed.js";
import { keepLive } from "../live-parts.js";

follow("inbox", keepLive(30_000));
