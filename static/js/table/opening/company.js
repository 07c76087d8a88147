/** Asks the room for company while this table lacks it, and shows the offer, or why there is none. */

/** @import { View } from "../protocol.js" */
import { byId, setText, within } from "../../dom.js";
import { poll } from "../../polling.js";
import { isHere } from "./attendance.js";

const LOOK_EVERY_MS = 3000;

export function mountCompany() {
  const offer = document.querySelector("form.company");
  if (!(offer instanceof HTMLFormElement)) return () => undefined;
  let isWanted = false;

  const ask = () => (isWanted && !document.hidden ? fetch(document.body.dataset.room ?? "") : null);
  /** @param {Response} response */
  const hear = async (response) => {
    if (!response.ok || !isWanted) return;
    /** @type {{offer: string, kept_apart: string}} */
    const news = await response.json();
    offer.hidden = !news.offer;
    setText(within(offer, "[role=status]"), news.offer);
    byId("kept-apart").hidden = !news.kept_apart;
    setText(byId("kept-apart"), news.kept_apart);
    // Someone who waits for four loses nothing by going where there are more.
    if (news.offer && "peopleOnly" in document.body.dataset && isHere())
      within(offer, "button").click();
  };
  const look = poll(ask, hear, LOOK_EVERY_MS);

  /** @param {View} view */
  return (view) => {
    const wasWanted = isWanted;
    isWanted = lacksCompany(view);
    if (isWanted && !wasWanted) look();
    if (!isWanted) offer.hidden = byId("kept-apart").hidden = true;
  };
}

/** @param {View} view */
function lacksCompany({ stage, seats, joining, watching }) {
  if (watching || stage === "round") return false;
  if (stage === "gathering") return seats.includes(null);
  return !joining && seats.filter((each) => each && !each.bot).length === 1;
}
