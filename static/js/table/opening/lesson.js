/** The guided first round: one short tip for whatever is happening now. */

/** @import { Ask, View } from "../protocol.js" */
import { byId, setText } from "../../dom.js";
import { tipFor, tipWords } from "../words/tips.js";

/** @param {Ask} ask */
export function mountLesson(ask) {
  byId("start").addEventListener("click", () => ask({ type: "start" }));

  /** @param {View} view */
  return (view) => {
    const { round } = view;
    byId("gathering").hidden = view.stage !== "gathering";
    byId("tip").hidden = !round || Boolean(round.result);
    if (round && !round.result) setText(byId("tip"), tipWords(tipFor(view, round), round));
  };
}
