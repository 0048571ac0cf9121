// Keeps one whole release for use offline. The build puts RELEASE above these lines:
// its version, the SHA-256 of each file, the page's stamp, and whether the site is being served from its sources.
const PREFIX = `pushpath ${registration.scope} `;
const CACHE = PREFIX + RELEASE.version;

// An empty page that asks the waiting release to take over, and loads again once it has.
const HANDOVER = `<!doctype html><link rel="icon" href="data:,"><script>
  const again = (navigator.serviceWorker.oncontrollerchange = () => location.reload());
  navigator.serviceWorker.getRegistration().then(({ waiting }) => waiting ? waiting.postMessage(0) : again());
</script>`;

// Large files that most visits never need. Each is kept from its first use on, in later releases too.
const isForLater = (name) => name.startsWith("static/later/");

async function isOfRelease(name, body) {
  // Hosts add comments and scripts to HTML, so the page is known by a stamp inside it.
  if (name === "index.html") return new TextDecoder().decode(body).includes(RELEASE.pageStamp);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  return btoa(String.fromCharCode(...digest)) === RELEASE.files[name];
}

async function ifOfRelease(name, response) {
  if (!response) return undefined;
  const body = await response.arrayBuffer();
  if (!(await isOfRelease(name, body))) return undefined;
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

async function fetchOfRelease(name) {
  const response =
    (await ifOfRelease(name, await caches.match(name))) ??
    (await ifOfRelease(name, await fetch(name))) ??
    (await ifOfRelease(name, await fetch(name, { cache: "reload" })));
  if (!response) throw new Error(`${name} is not of this release`);
  return response;
}

async function install() {
  const names = [];
  for (const name in RELEASE.files) {
    if (!isForLater(name) || (await caches.match(name))) names.push(name);
  }
  const responses = await Promise.all(names.map(fetchOfRelease));
  const cache = await caches.open(CACHE);
  await Promise.all(names.map((name, at) => cache.put(name, responses[at])));
  if (RELEASE.live) await skipWaiting();
}

async function activate() {
  // The last release may have got a file while this one waited.
  for (const name of Object.keys(RELEASE.files).filter(isForLater)) {
    await keep(name, await ifOfRelease(name, await caches.match(name)));
  }
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

// A full disk costs only the offline copy.
async function keep(name, response) {
  if (response) await caches.open(CACHE).then((cache) => cache.put(name, response.clone())).catch(() => {});
  return response;
}

// Passes a large file on as it arrives, so that the page can show progress. A wrong one ends in an error.
async function fetchAndKeep(name) {
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) return response;
  const checking = ifOfRelease(name, response.clone());
  async function flush() {
    if (!(await keep(name, await checking))) throw new Error(`${name} is not of this release`);
  }
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  return new Response(response.body.pipeThrough(new TransformStream({ flush })), { headers });
}

async function answer(request, name) {
  // A new release takes over when the only open tab is reloaded, so it never interrupts work.
  const reloading = request.mode === "navigate" && ["no-cache", "reload"].includes(request.cache);
  if (reloading && registration.waiting && (await clients.matchAll()).length < 2) {
    return new Response(HANDOVER, { headers: { "Content-Type": "text/html" } });
  }
  const kept = () => caches.match(name, { cacheName: CACHE });
  if (isForLater(name)) return (await kept()) ?? fetchAndKeep(name);
  if (RELEASE.live) return fetch(request).catch(async () => (await kept()) ?? Response.error());
  return (await kept()) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { url } = event.request;
  const name = url.slice(registration.scope.length).split(/[?#]/)[0] || "index.html";
  if (!url.startsWith(registration.scope)) return;
  // An app that was installed with a share target keeps it until Android updates the app. The picture stops here.
  if (name === "shared" && event.request.method === "POST") event.respondWith(Response.redirect(registration.scope, 303));
  else if (name in RELEASE.files) event.respondWith(answer(event.request, name));
});
