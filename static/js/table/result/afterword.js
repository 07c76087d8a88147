/** What the site adds to a result: the climb, the daily deal's rank, or how a second try compares. */

/** @import { View } from "../protocol.js" */
import { byId } from "../../dom.js";
import { pageIn, poll } from "../../polling.js";
import { sound } from "../effects/sounds.js";
import { mayOpenRound } from "../people.js";

export function mountAfterword() {
  const box = byId("afterword");
  const { afterword = "" } = document.body.dataset;
  let url = "";
  let isNews = false;
  const look = poll(
    () => (url ? fetch(url) : null),
    async (response) => {
      const page = await pageIn(response);
      if (!response.ok || !url || !response.url.endsWith(url)) return;
      box.replaceChildren(...page.body.children);
      if (isNews && box.querySelector(".reached")) sound("series", "sound_moments");
    },
    0,
  );

  /** @param {View} view */
  return (view) => {
    const wanted = mayOpenRound(view) ? afterword.replace("ID", String(view.round_id)) : "";
    if (wanted === url) return;
    [url, isNews] = [wanted, Boolean(view.news?.includes("scored"))];
    box.replaceChildren();
    look();
  };
}
