// What is wrong with the table as it is laid out, among these parts, its controls and the hand.
// It leaves the middle of what shows of each card in the card's `data-centre`.
(parts) => {
  const page = document.documentElement;
  const faults =
    page.scrollWidth > innerWidth || page.scrollHeight > innerHeight ? ["scrolls"] : [];
  const shown = (selector, root = document) =>
    [...root.querySelectorAll(selector)].filter((node) =>
      node.checkVisibility({ visibilityProperty: true }),
    );
  const nameOf = (node) =>
    node.id || `${node.closest("[id]")?.id} ${node.className} ${node.textContent.trim().slice(0, 12)}`;
  const dialog = document.querySelector("dialog[open]");

  /** What shows of a node, where the dock scrolls. */
  function boxOf(node) {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const dock = node.closest("#dock")?.getBoundingClientRect();
    return { left, right, top, bottom: dock?.height ? Math.min(bottom, dock.bottom) : bottom };
  }
  const boxes = (dialog ? [dialog] : shown(parts)).map((node) => [nameOf(node), boxOf(node)]);
  for (const [at, [name, a]] of boxes.entries()) {
    if (a.left < -0.5 || a.top < -0.5 || a.right > innerWidth + 0.5 || a.bottom > innerHeight + 0.5)
      faults.push(`${name} is cut off`);
    for (const [other, b] of boxes.slice(at + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name} overlaps ${other}`);
    }
  }

  const cards = dialog ? [] : shown("#hand .card");
  const places = cards.map((card) => card.getBoundingClientRect());
  const isRaised = document.querySelector('#hand [aria-pressed="true"]');
  for (const [at, card] of cards.entries()) {
    let { left, top, right, bottom } = places[at];
    const later = places.slice(at + 1);
    if (later[0]?.left > left && later[0].top < top + 20) right = Math.min(right, later[0].left);
    for (const over of later)
      if (over.top > top + 20 && over.left < right && over.right > left)
        bottom = Math.min(bottom, over.top);
    card.dataset.centre = [(left + right) / 2, (top + bottom) / 2];
    if (!card.contains(document.elementFromPoint(...card.dataset.centre.split(","))))
      faults.push(`${card.dataset.key} cannot be hit`);
    const [width, height] = card.matches(".tile") || innerWidth >= 900 ? [22, 30] : [27, 46];
    if (right - left < width - 0.1 || (!isRaised && bottom - top < height - 0.1))
      faults.push(`${card.dataset.key} shows only ${right - left} by ${bottom - top}`);
  }

  for (const control of shown("button:not(.card), a, input, select, summary", dialog ?? document)) {
    if (control.closest("dialog, #chat, #result, #gathering, #dock"))
      control.scrollIntoView({ block: "center" });
    const [{ x, y, width, height }] = control.getClientRects();
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.push(`${nameOf(control)} is covered`);
    if (control.matches("button") && control.scrollWidth > control.clientWidth + 1)
      faults.push(`${nameOf(control)} overflows`);
  }
  for (const node of shown("#prompt, #points-label, #track li, #result, #gathering, #chat, dialog"))
    if (node.scrollWidth > node.clientWidth + 1) faults.push(`${nameOf(node)} overflows`);
  return faults;
};
