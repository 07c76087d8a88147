/** A browser may keep a whole page for its Back button, whatever the server says. */

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  // The reader may have signed out since, so the server is asked again.
  document.body.replaceChildren();
  location.reload();
});
