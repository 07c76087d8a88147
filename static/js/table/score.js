/** The attackers' points, on a track that names each band. */

/** @import { Round } from "./protocol.js" */
import { byId, element, redraw, setText } from "../dom.js";
import { _ } from "../i18n.js";
import { bandLine, bandName } from "./words/series-words.js";

const [BANDS_TO_WIN, BANDS_SHOWN] = [2, 4];

/** Until the sides are known, the total is of all who have yet to join. @param {Round} round @param {boolean} isKnown */
export function showScore({ captured, to_win: toWin, result }, isKnown) {
  const size = toWin / BANDS_TO_WIN;
  const reached = Math.max(0, Math.floor(captured / size));
  const lacking = (reached + 1) * size - captured;
  setText(byId("points"), String(captured));
  setText(byId("whose"), isKnown ? _("Attackers") : _("The rest"));
  const label = isKnown ? bandLine(reached + 1, lacking) : _("for the rest, so far");
  setText(byId("points-label"), result ? "" : label);

  // The track moves on, so that the next band is always on it.
  const first = Math.max(0, reached + 2 - BANDS_SHOWN);
  const bands = Array.from({ length: BANDS_SHOWN }, (_each, at) => first + at);
  const track = byId("track");
  redraw(track, `${first} ${size}`, () =>
    bands.map((band) => {
      const item = element("li", "", bandName(band));
      item.title = _("From {points} points", { points: band * size });
      return item;
    }),
  );
  track.querySelectorAll("li").forEach((item, at) => {
    const filled = Math.max(0, Math.min(1, captured / size - bands[at]));
    item.style.setProperty("--filled", String(filled));
    item.setAttribute("aria-current", String(bands[at] === reached));
  });
}
