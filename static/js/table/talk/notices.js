/** What staff have announced. Anything new shows for a moment, and all of it stays in the menu. */

/** @import { Notices } from "../protocol.js" */
import { byId, setText } from "../../dom.js";
import { _ } from "../../i18n.js";

const SEEN = "shengji-seen-notices";
const SHOWN_MS = 8000;

export function mountNotices() {
  const [bar, text, inMenu] = ["notices", "notice-text", "menu-notices"].map(byId);
  const hide = () => (bar.hidden = true);
  byId("dismiss-notices").addEventListener("click", hide);
  let timer = 0;

  /** @param {Notices} notices */
  return ({ announcements, maintenance }) => {
    const lines = announcements.map((each) => each[document.documentElement.lang]);
    if (maintenance)
      lines.unshift(
        _("The site is under maintenance. Rounds under way will finish, and no new one begins."),
      );
    const fresh = lines.filter((line) => !sessionStorage.getItem(SEEN)?.includes(line));
    sessionStorage.setItem(SEEN, lines.join("\n"));
    setText(inMenu, lines.join("\n"));
    setText(text, fresh.join("\n"));
    [inMenu.hidden, bar.hidden] = [!lines.length, !fresh.length];
    clearTimeout(timer);
    timer = setTimeout(hide, SHOWN_MS);
  };
}
