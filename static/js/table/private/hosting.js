/** The host's dialog: seats, bots' levels, removing someone, and handing the table over. */

/** @import { Ask, View } from "../protocol.js" */
import { byId, element, redraw } from "../../dom.js";
import { _ } from "../../i18n.js";
import { botLevelNames, nameOf, seatName } from "../people.js";

const SURE_MS = 4000;

/** @param {Ask} ask @param {(text: string) => void} notify */
export function mountHosting(ask, notify) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("hosting"));
  byId("draw-seats").addEventListener("click", () => ask({ type: "draw_seats" }));
  byId("stop-series").append(sureButton(_("End this series"), () => ask({ type: "stop_series" })));

  /** @param {View} view @param {number} seat */
  function row(view, seat) {
    const { player, bot } = view.seats[seat] ?? {};
    const isGone = !view.seats[seat] && view.stage === "between_rounds";
    const name = element(
      "bdi",
      "",
      view.seats[seat] ? nameOf(view, seat) : isGone ? _("Empty seat") : _("A bot"),
    );
    const controls = player
      ? forPerson(view, seat, player)
      : isGone
        ? []
        : [levelChoice(view, seat)];
    if (bot && view.spare_seats)
      controls.push(sureButton(_("Remove seat"), () => ask({ type: "remove_seat", seat })));
    if (player && isBeforeSeries(view)) controls.unshift(seatChoice(view, seat));
    const who = element("p", "", element("span", "tag", seatName(view, seat)), " ", name);
    return element("li", "", who, element("div", "choices", ...controls));
  }

  /** @param {View} view @param {number} seat @param {number} player @returns {HTMLElement[]} */
  function forPerson(view, seat, player) {
    if (seat === view.seat) return [];
    return [
      sureButton(_("Make host"), () => ask({ type: "hand_over", player })),
      sureButton(_("Remove"), () => ask({ type: "remove", player })),
    ];
  }

  /** @param {View} view @param {number} seat */
  function seatChoice(view, seat) {
    const others = [...view.seats.keys()].filter((other) => other !== seat);
    const options = others.map((other) => new Option(seatName(view, other), String(other)));
    const select = element("select", "", new Option(_("Move to…"), ""), ...options);
    select.setAttribute("aria-label", _("Move {name}", { name: nameOf(view, seat) }));
    select.addEventListener("change", () => {
      if (select.value) ask({ type: "swap", seat, other: Number(select.value) });
    });
    return select;
  }

  /** @param {View} view @param {number} seat */
  function levelChoice(view, seat) {
    const levels = botLevelNames();
    const options = Object.entries(levels)
      .filter(([level]) => level !== "master" || !view.variant)
      .map(([level, name]) => new Option(name, level));
    const select = element("select", "", ...options);
    select.value = view.bot_levels?.[seat] ?? "";
    select.setAttribute("aria-label", _("The bot at {wind}", { wind: seatName(view, seat) }));
    select.addEventListener("change", () => ask({ type: "set_bot", seat, level: select.value }));
    return select;
  }

  /** @param {View} view */
  return (view) => {
    const isHost = !view.watching && Boolean(view.seats[view.seat]?.host);
    for (const opener of document.querySelectorAll("[data-opens=hosting]")) {
      const isOnResult = opener.closest("#result");
      opener.toggleAttribute("hidden", !isHost || Boolean(isOnResult && !isBeforeSeries(view)));
    }
    if (view.stage !== "gathering") byId("series-stopped").hidden = true;
    else if (view.news?.includes("ended")) byId("series-stopped").hidden = false;
    if (view.news?.includes("seats_arranged")) notify(_("The host has rearranged the seats."));
    if (!isHost) return void (dialog.open && dialog.close());
    byId("before-series").hidden = !isBeforeSeries(view);
    byId("in-series").hidden = isBeforeSeries(view);
    byId("stop-series").hidden = view.stage !== "between_rounds";
    const people = view.seats.map((each) => [each?.player, each?.name, each?.bot]);
    const key = JSON.stringify([people, view.bot_levels, view.stage, view.spare_seats]);
    redraw(byId("host-seats"), key, () => view.seats.map((_each, seat) => row(view, seat)));
  };
}

/** @param {View} view */
function isBeforeSeries({ stage }) {
  return stage === "gathering" || stage === "series_over";
}

/** It acts on the second press, and keeps its size, so that nothing else slides under the finger. @param {string} label @param {() => void} act */
export function sureButton(label, act) {
  const button = element("button", "button small sure", label);
  let timer = 0;

  /** @param {boolean} isArmed */
  function arm(isArmed) {
    button.style.width = isArmed ? `${button.getBoundingClientRect().width}px` : "";
    button.classList.toggle("primary", isArmed);
    button.textContent = isArmed ? _("Sure?") : label;
    clearTimeout(timer);
    if (isArmed) timer = setTimeout(arm, SURE_MS, false);
  }

  button.addEventListener("click", () => {
    const isArmed = button.classList.contains("primary");
    arm(!isArmed);
    if (isArmed) act();
  });
  return button;
}
