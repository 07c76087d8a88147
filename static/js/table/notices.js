/** What staff have announced. It stays until it is closed or withdrawn. */

/** @import { Notices } from "./protocol.js" */
import { byId, setText } from "../dom.js";
import { _ } from "../i18n.js";

const CLOSED = "shengji-closed-notice";

export function mountNotices() {
  const [bar, text] = ["notices", "notice-text"].map(byId);
  byId("dismiss-notices").addEventListener("click", () => {
    bar.hidden = true;
    sessionStorage.setItem(CLOSED, text.textContent ?? "");
  });

  /** @param {Notices} notices */
  return ({ announcements, maintenance }) => {
    const lines = announcements.map((each) => each[document.documentElement.lang]);
    if (maintenance)
      lines.unshift(
        _("The site is under maintenance. Rounds under way will finish, and no new one begins."),
      );
    setText(text, lines.join("\n"));
    bar.hidden = !lines.length || sessionStorage.getItem(CLOSED) === text.textContent;
  };
}
