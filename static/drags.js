// Chromium takes a quick drag for a fling, even under `touch-action: none`, and then drops the next
// tap, which it thinks was meant to stop the fling. A drag whose moves are cancelled is no fling.

function isForThePage(element) {
  const { touchAction } = getComputedStyle(element);
  if (touchAction !== "auto") return touchAction === "none";
  return element.parentElement !== null && isForThePage(element.parentElement);
}

function cancelOwnDrag(event) {
  if (event.cancelable && isForThePage(event.target)) event.preventDefault();
}

// Not on the whole document, where every scroll would have to wait for Python.
for (const surface of document.querySelectorAll("[data-dragged]")) {
  surface.addEventListener("touchmove", cancelOwnDrag, { passive: false });
}
