/** Finding and building nodes. Text only ever goes in as text. */

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`The page has no #${id}`);
  return node;
}

/** @param {string} id */
export function buttonById(id) {
  return /** @type {HTMLButtonElement} */ (byId(id));
}

/** @param {Element} parent @param {string} selector */
export function within(parent, selector) {
  const node = parent.querySelector(selector);
  if (!(node instanceof HTMLElement)) throw new Error(`No ${selector} here`);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** Leaves equal text alone, so that a screen reader does not say it again. @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Rebuilds the children only when the key changes. @param {HTMLElement} node @param {string} key @param {() => (Node | string)[]} build */
export function redraw(node, key, build) {
  if (node.dataset.key === key) return false;
  node.dataset.key = key;
  node.replaceChildren(...build());
  return true;
}

/** Calls back with the node's size, at first and whenever it changes. @param {Element} node @param {(width: number, height: number) => void} onSize */
export function watchSize(node, onSize) {
  new ResizeObserver(([{ contentRect: size }]) => onSize(size.width, size.height)).observe(node);
}

/** Calls back whenever the tab comes into view again. @param {() => unknown} action */
export function onVisible(action) {
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) action();
  });
}
