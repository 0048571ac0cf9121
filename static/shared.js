// Pictures that reach the page by neither Open, paste nor drop. Each function gives a file, or nothing.
window.pushpathPictures = {
  // Another app shared it with the installed page, and the service worker put it aside.
  async shared() {
    const cacheName = `shared with ${new URL(".", location)}`;
    const response = await caches.match("shared", { cacheName });
    if (!response) return undefined;
    const file = new File([await response.blob()], decodeURIComponent(response.headers.get("name")));
    await caches.delete(cacheName);
    return file;
  },

  // A phone has no keys to paste with.
  async copied() {
    for (const item of await navigator.clipboard.read()) {
      const type = item.types.find((it) => it.startsWith("image/"));
      if (type) return new File([await item.getType(type)], "");
    }
  },
};
