/** Draws the cards that a page names in `data-cards`. */

import { cardPicture } from "../cards/draw.js";
import { splitCards } from "../cards/names.js";

for (const node of document.querySelectorAll("[data-cards]")) {
  node.append(...splitCards(node.getAttribute("data-cards") ?? "").map(cardPicture));
}
