// What reaches past the side of the screen or of its panel, unless something scrolls it by design.
() => {
  const width = document.documentElement.clientWidth;
  const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
  const isHeld = (node) =>
    node !== document.body &&
    (getComputedStyle(node).overflowX !== "visible" || isHeld(node.parentElement));
  for (const node of document.body.querySelectorAll("*")) {
    const box = node.getBoundingClientRect();
    if (!box.width || !node.checkVisibility({ visibilityProperty: true })) continue;
    if (isHeld(node.parentElement) || node.matches(".skip-to-content-link")) continue;
    const panel = node.parentElement.closest(".panel")?.getBoundingClientRect();
    if (box.right > Math.min(width, panel?.right ?? width) + 1 || box.left < -1)
      faults.push(`${node.tagName} ${node.id} ${node.getAttribute("class") ?? ""}`);
  }
  return faults.slice(0, 4);
};
