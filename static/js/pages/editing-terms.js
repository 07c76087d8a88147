/** While the host has this page open, the table does not start without them. */

import { poll } from "../polling.js";

const EVERY_MS = 4000;

poll(
  () => (document.hidden ? null : fetch(location.href, { method: "HEAD" })),
  async () => {},
  EVERY_MS,
);
