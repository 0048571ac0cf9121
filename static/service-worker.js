// Keeps one whole release for use offline. The build puts RELEASE above these lines:
// its version, the SHA-256 of each file, and whether the site is being served from its sources.
const PREFIX = `pushpath ${registration.scope} `;
const CACHE = PREFIX + RELEASE.version;
const SHARED = "shared";

// An empty page that asks the waiting release to take over, and loads again once it has.
const HANDOVER = `<!doctype html><link rel="icon" href="data:,"><script>
  const again = (navigator.serviceWorker.oncontrollerchange = () => location.reload());
  navigator.serviceWorker.getRegistration().then(({ waiting }) => waiting ? waiting.postMessage(0) : again());
</script>`;

// Large files that most visits never need. Each is kept from its first use on, in later releases too.
const isForLater = (name) => name.startsWith("static/later/");

async function ifExact(name, response) {
  if (!response) return undefined;
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  if (btoa(String.fromCharCode(...digest)) !== RELEASE.files[name]) return undefined;
  return new Response(body, { headers: { "Content-Type": response.headers.get("Content-Type") } });
}

async function fetchExactly(name) {
  const response =
    (await ifExact(name, await caches.match(name))) ??
    (await ifExact(name, await fetch(name))) ??
    (await ifExact(name, await fetch(name, { cache: "reload" })));
  if (!response) throw new Error(`${name} is not of this release`);
  return response;
}

async function install() {
  const names = [];
  for (const name in RELEASE.files) {
    if (!isForLater(name) || (await caches.match(name))) names.push(name);
  }
  const responses = await Promise.all(names.map(fetchExactly));
  const cache = await caches.open(CACHE);
  await Promise.all(names.map((name, at) => cache.put(name, responses[at])));
  if (RELEASE.live) await skipWaiting();
}

async function activate() {
  // The last release may have got a file while this one waited.
  for (const name of Object.keys(RELEASE.files).filter(isForLater)) {
    await keep(name, await ifExact(name, await caches.match(name)));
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
  const checking = ifExact(name, response.clone());
  async function flush() {
    if (!(await keep(name, await checking))) throw new Error(`${name} is not of this release`);
  }
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  return new Response(response.body.pipeThrough(new TransformStream({ flush })), { headers });
}

// Another app has shared a picture with the installed page. It waits in a cache, for `shared.js`.
async function receive(request) {
  const picture = (await request.formData()).get("picture");
  if (picture instanceof File) {
    const headers = { name: encodeURIComponent(picture.name) };
    await (await caches.open(`shared with ${registration.scope}`)).put(SHARED, new Response(picture, { headers }));
  }
  return Response.redirect(registration.scope, 303);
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
  if (name === SHARED && event.request.method === "POST") event.respondWith(receive(event.request));
  else if (name in RELEASE.files) event.respondWith(answer(event.request, name));
});
