// What Python cannot do: start, and report progress or failure until it has.
import "./drags.js";
import { endDownloads, startDownloads, TOTAL_BYTES } from "./downloads.js";
import { firstUse, isEmbedded } from "./embedded.js";
import { allowChannels, withoutPackageCache } from "./refused-storage.js";
import { firstWorkerHeard } from "./workers.js";
import { words } from "./words.js";

const [loading, message, bar, retry] = ["", "-message", "-bar", "-retry"].map((part) =>
  document.getElementById(`loading${part}`),
);
const STALL_MILLISECONDS = 45_000;
const WORKER_MILLISECONDS = 10_000;
const BAR_MILLISECONDS = 250;
const isTooOld = document.documentElement.hasAttribute("data-old-browser");
let stall;
let received = 0;
let barMovedAt = 0;

function fail(key, cause = "") {
  if (isTooOld) return; // browser-check.js has said so, and nothing else would help.
  if (document.body.hasAttribute("data-ready") || (!retry.hidden && !loading.dataset.stalled)) return;
  loading.dataset.stalled = key === "boot_stalled" ? "yes" : "";
  message.textContent = words[key].replace("{cause}", cause);
  message.setAttribute("role", "alert");
  bar.hidden = true;
  retry.hidden = key === "boot_no_wasm";
}

function stillAlive() {
  clearTimeout(stall);
  stall = setTimeout(() => fail("boot_stalled"), STALL_MILLISECONDS);
}

function arrived(bytes) {
  received += bytes;
  stillAlive();
  const isWhole = received >= TOTAL_BYTES;
  if (isWhole && retry.hidden) message.textContent = words.boot_starting;
  // Each change of the bar costs a frame, in the time that the start needs for itself.
  if (isWhole || performance.now() - barMovedAt > BAR_MILLISECONDS) {
    bar.value = received;
    barMovedAt = performance.now();
  }
}

// Before PyScript's own Python runs, so that its package too comes compiled from the archive.
// A worker gets this function as text.
function importFromArchive({ interpreter }) {
  interpreter.pyimport("sys").path.insert(0, "/python.zip");
}

// The database opens while Python starts. If it cannot, Python's first read says why.
async function openEarly(storage) {
  try {
    await storage.connect();
  } catch {}
}

async function startPython() {
  await firstUse;
  loading.setAttribute("data-started", "");
  allowChannels();
  withoutPackageCache();
  stillAlive();
  bar.max = TOTAL_BYTES * 1.1;
  startDownloads({
    arrived,
    missing: (name) => fail("boot_file", name),
    cut: (name) => fail("boot_cut", name),
    refused: (reason) => fail("boot_refused", reason),
  });
  const storage = await import("./storage.js");
  if (!isEmbedded) openEarly(storage);
  const { hooks } = await import("./vendor/pyscript/core.js");
  for (const thread of [hooks.main, hooks.worker]) thread.onReady.add(importFromArchive);
}

// Without it the page still works, only not offline.
function keepOffline() {
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  // What was fetched before the service worker took over passes through it once, to be kept.
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    for (const { name } of performance.getEntriesByType("resource")) {
      if (name.includes("/static/later/")) fetch(name).catch(() => {});
    }
  });
}

retry.onclick = () => location.reload();
addEventListener("error", (event) => fail("boot_file", event.message));
addEventListener("unhandledrejection", (event) => fail("boot_file", event.reason?.message ?? ""));
addEventListener("pushpath:ready", () => {
  clearTimeout(stall);
  endDownloads();
  loading.remove();
  for (const part of document.querySelectorAll("[inert]")) part.inert = false;
  if (isEmbedded) return;
  // Checking and storing every file would slow the worker's start, and so the first answer.
  Promise.race([firstWorkerHeard, new Promise((done) => setTimeout(done, WORKER_MILLISECONDS))]).then(keepOffline);
});

try {
  const theme = localStorage.getItem("pushpath theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Storage is refused: the system's theme serves.
}

if (typeof WebAssembly !== "object") fail("boot_no_wasm");
else if (!isTooOld) startPython().catch((error) => fail("boot_file", error.message));
