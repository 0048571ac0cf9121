// With ?embed, the page is one level in a frame on another page.
export const isEmbedded = new URLSearchParams(location.search).has("embed");

let use;
// Python starts with this, so that a page with many frames stays light.
export const firstUse = new Promise((resolve) => (use = resolve));
export const startUsing = () => use();

if (isEmbedded) {
  document.documentElement.setAttribute("data-embedded", "");
  document.getElementById("dock").inert = false;
  document.getElementById("full-page").href = location.pathname + location.hash;
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, startUsing);
} else {
  startUsing();
}
