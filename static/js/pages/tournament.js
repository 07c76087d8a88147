/** Fetches a tournament's page again whenever its revision changes. */

import { byId } from "../dom.js";
import { follow } from "../feed.js";
import { keepLive } from "../live-parts.js";

const refresh = keepLive(0);

follow(`tournament:${byId("heading").dataset.tournament}`, (revision) => {
  if (revision !== byId("heading").dataset.revision) refresh();
});
