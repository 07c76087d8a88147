/** Keeps a tournament's big screen in the largest type that shows all of it, since nobody scrolls. */

const [LARGEST_PX, SMALLEST_PX, STEP] = [64, 16, 0.94];

function fit() {
  const page = document.documentElement;
  let size = Math.max(SMALLEST_PX, Math.min(LARGEST_PX, innerWidth / 30));
  do document.body.style.fontSize = `${size}px`;
  while (page.scrollHeight > page.clientHeight && (size *= STEP) >= SMALLEST_PX);
}

new MutationObserver(fit).observe(document.body, { childList: true });
addEventListener("resize", fit);
fit();
