// Keeps one whole release for use offline. The build puts RELEASE above these lines:
// its version, the SHA-256 of each file, and whether the site is being served from its sources.
const PREFIX = `pushpath ${registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

// An empty page that asks the waiting release to take over, and loads again once it has.
const HANDOVER = `<!doctype html><link rel="icon" href="data:,"><script>
  const again = (navigator.serviceWorker.oncontrollerchange = () => location.reload());
  navigator.serviceWorker.getRegistration().then(({ waiting }) => waiting ? waiting.postMessage(0) : again());
</script>`;

async function fetchExactly(name, hash) {
  for (const cache of ["default", "reload"]) {
    const response = await fetch(name, { cache });
    const body = await response.arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
    if (btoa(String.fromCharCode(...digest)) === hash) {
      return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") } });
    }
  }
  throw new Error(`${name} is not of this release`);
}

async function install() {
  const files = Object.entries(RELEASE.files);
  const responses = await Promise.all(files.map((file) => fetchExactly(...file)));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([name], at) => cache.put(name, responses[at])));
  if (RELEASE.live) await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(request, name) {
  // A new release takes over when the only open tab is reloaded, so it never interrupts work.
  const reloading = request.mode === "navigate" && ["no-cache", "reload"].includes(request.cache);
  if (reloading && registration.waiting && (await clients.matchAll()).length < 2) {
    return new Response(HANDOVER, { headers: { "Content-Type": "text/html" } });
  }
  const kept = () => caches.match(name, { cacheName: CACHE });
  if (RELEASE.live) return fetch(request).catch(async () => (await kept()) ?? Response.error());
  return (await kept()) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { url } = event.request;
  const name = url.slice(registration.scope.length).split(/[?#]/)[0] || "index.html";
  if (url.startsWith(registration.scope) && name in RELEASE.files) {
    event.respondWith(answer(event.request, name));
  }
});
