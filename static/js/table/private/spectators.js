/** The spectators who have given their names: who sees whose hand, and a player's say in that. */

/** @import { Ask, Spectator, View } from "../protocol.js" */
import { byId, element, redraw } from "../../dom.js";
import { _ } from "../../i18n.js";
import { isMe, nameOf } from "../people.js";
import { sureButton } from "./hosting.js";

/** @param {Ask} ask @param {(text: string) => void} notify */
export function mountSpectators(ask, notify) {
  const page = document.body;
  /** @type {Spectator[]} */
  let before = [];

  /** @param {View} view @param {Spectator} spectator */
  function row(view, spectator) {
    const { player, name, sees } = spectator;
    const controls = [];
    if ("showsHands" in page.dataset && !view.watching && (sees ?? view.seat) === view.seat) {
      const on = !isMe(view, sees);
      const button = element("button", "button small", on ? _("Show my hand") : _("Hide my hand"));
      button.addEventListener("click", () => ask({ type: "show_hand", player, on }));
      controls.push(button);
    }
    if (!view.watching && view.seats[view.seat]?.host)
      controls.push(sureButton(_("Remove"), () => ask({ type: "remove", player })));
    const who = element("bdi", "", sees === undefined ? name : seesLine(view, spectator));
    return element("li", "", element("p", "", who), element("div", "choices", ...controls));
  }

  /** @param {View} view */
  return (view) => {
    const named = view.named_spectators ?? [];
    page.classList.toggle(
      "sees-hand",
      named.some((each) => isShownTo(view, each)),
    );
    page.classList.toggle(
      "may-speak",
      "spectatorsSpeak" in page.dataset && Boolean(view.spectator),
    );
    for (const link of document.querySelectorAll(".give-name"))
      link.toggleAttribute("hidden", Boolean(view.spectator));
    byId("named-spectators").hidden = !named.length;
    const key = JSON.stringify([named, view.seat, view.seats.map((each) => each?.host)]);
    redraw(byId("spectator-list"), key, () => named.map((each) => row(view, each)));
    for (const each of view.news ? named : []) {
      const was = before.find(({ player }) => player === each.player);
      if (!was) notify(_("{name} has come to watch.", { name: each.name }));
      else if (each.sees !== undefined && was.sees === undefined) notify(seesLine(view, each));
    }
    before = named;
  };
}

/** @param {View} view @param {Spectator} spectator */
function isShownTo(view, { player, sees }) {
  return player === view.spectator && sees !== undefined;
}

/** @param {View} view @param {Spectator} spectator */
function seesLine(view, { name, sees }) {
  return _("{spectator} can see {name}'s hand.", {
    spectator: _("{name} (watching)", { name }),
    name: nameOf(view, sees ?? 0),
  });
}
