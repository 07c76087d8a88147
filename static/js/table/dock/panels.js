/** A panel in the dock, with the button that opens and closes it. */

import { byId } from "../../dom.js";

export class Panel extends EventTarget {
  #isWanted = false;
  #isAvailable = true;

  /** @param {string} id @param {string} buttonId */
  constructor(id, buttonId) {
    super();
    this.node = byId(id);
    this.button = byId(buttonId);
    this.button.addEventListener("click", () => this.toggle(!this.#isWanted));
    document.querySelector(".controls")?.addEventListener("click", () => this.makeWay());
  }

  get isOpen() {
    return this.#isWanted && this.#isAvailable;
  }

  /** @param {boolean} isWanted */
  toggle(isWanted) {
    this.#isWanted = isWanted;
    this.#draw();
    this.dispatchEvent(new Event("toggle"));
  }

  /** Closes it if, as on a small screen, it lies where the hand or the result would. */
  makeWay() {
    const displaces = getComputedStyle(this.node).getPropertyValue("--displaces");
    if (this.isOpen && displaces) this.toggle(false);
  }

  /** One that was open opens again when it next has something to show. @param {boolean} isAvailable */
  setAvailable(isAvailable) {
    this.#isAvailable = isAvailable;
    this.#draw();
  }

  #draw() {
    this.node.hidden = !this.isOpen;
    this.button.toggleAttribute("disabled", !this.#isAvailable);
    this.button.setAttribute("aria-expanded", String(this.isOpen));
    document.body.classList.toggle(`has-${this.node.id}`, this.isOpen);
  }
}
