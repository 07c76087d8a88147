// What is wrong with the page as it is laid out, among these parts and the cards in hand.
(parts) => {
  const page = document.documentElement;
  const faults =
    page.scrollWidth > innerWidth || page.scrollHeight > innerHeight ? ["scrolls"] : [];
  const boxes = [...document.querySelectorAll(parts)]
    .filter((node) => node.checkVisibility())
    .map((node) => [
      node.id || `${node.parentElement.id} ${node.className}`,
      node.getBoundingClientRect(),
    ]);
  for (const [at, [name, a]] of boxes.entries()) {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight)
      faults.push(`${name} is cut off`);
    for (const [other, b] of boxes.slice(at + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name} overlaps ${other}`);
    }
  }
  const cards = [...document.querySelectorAll("#hand:not([inert]) .card")];
  for (const [at, card] of cards.entries()) {
    const [box, next] = [card, cards[at + 1]].map((node) => node?.getBoundingClientRect());
    const right =
      next && next.left > box.left && next.top < box.bottom - 20
        ? Math.min(next.left, box.right)
        : box.right;
    card.dataset.centre = [(box.left + right) / 2, (box.top + box.bottom) / 2];
    const hit = document.elementFromPoint(...card.dataset.centre.split(","));
    const isCovered = document.querySelector("#result:not([hidden])");
    if (!isCovered && (!card.contains(hit) || right - box.left < 24))
      faults.push(`${card.dataset.key} cannot be hit`);
  }
  const buttons = document.querySelector("#result:not([hidden])")
    ? "#result button, .status button"
    : "button:not(.card)";
  for (const button of document.querySelectorAll(buttons)) {
    if (!button.checkVisibility()) continue;
    const { x, y, width, height } = button.getBoundingClientRect();
    const name = button.id || button.textContent;
    if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.push(`the button ${name} is covered`);
    if (button.scrollWidth > button.clientWidth + 1) faults.push(`the button ${name} overflows`);
  }
  const prompt = document.getElementById("prompt");
  if (prompt.scrollHeight > prompt.clientHeight + 2) faults.push("the prompt overflows");
  return faults;
};
