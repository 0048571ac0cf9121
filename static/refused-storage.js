// Lets the page and its workers start where storage is refused. A worker gets these functions as text.

// Firefox refuses a channel between tabs where cookies are blocked, and PyScript opens one as it loads.
// Such tabs share no storage, so they have nothing to tell each other.
export function allowChannels() {
  try {
    new BroadcastChannel("pushpath").close();
  } catch {
    globalThis.BroadcastChannel = class extends EventTarget {
      postMessage() {}
      close() {}
    };
  }
}

// PyScript would wait for ever for its package cache in IndexedDB.
// The page has no packages, so PyScript gets an empty cache.
export function withoutPackageCache() {
  function answer(result) {
    const request = { result };
    queueMicrotask(() => request.onsuccess?.({ target: request }));
    return request;
  }
  const table = new Proxy({}, { get: () => () => answer([]) });
  const empty = { transaction: () => ({ objectStore: () => table }), close() {} };

  let open;
  try {
    open = indexedDB.open.bind(indexedDB);
  } catch (refusal) {
    Object.defineProperty(globalThis, "indexedDB", { value: {} });
    open = () => {
      throw refusal;
    };
  }
  indexedDB.open = (name, ...rest) => (name.startsWith("IDBMap/") ? answer(empty) : open(name, ...rest));
}
