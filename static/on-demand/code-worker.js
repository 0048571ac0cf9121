// A Python of its own for a learner's code. It guards against accidents, and is no sandbox.
import { asModule, PlainWorker } from "../workers.js";

// The worker gets this function as text. From a blob it inherits the page's Content-Security-Policy.
async function work(site) {
  const MOST_BYTES = 512 << 20;
  const WAYS_OUT = [
    ...["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource", "importScripts"],
    ...["indexedDB", "caches", "navigator", "BroadcastChannel", "Worker", "FontFace"],
    ...["webkitRequestFileSystem", "webkitRequestFileSystemSync"],
  ];
  const post = postMessage.bind(self);
  const tell = (news, text = "") => post([news, String(text)]);
  const bytesOf = async (name) => {
    const response = await fetch(new URL(name, site));
    if (!response.ok) throw new Error(`${name} (${response.status})`);
    return new Uint8Array(await response.arrayBuffer());
  };

  // Python then raises MemoryError, before a phone would close the whole tab.
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 65536 > MOST_BYTES) throw new RangeError("out of memory");
    return grow.call(this, pages);
  };

  try {
    // Offline before its first use, the common part of the standard library serves.
    const archives = [bytesOf("static/python.zip"), bytesOf("static/later/standard-library.zip").catch(() => null)];
    const { loadPyodide } = await import(new URL("static/vendor/pyodide/pyodide.mjs", site));
    const python = await loadPyodide({ jsglobals: {}, stdout() {}, stderr() {} });
    for (const [at, archive] of (await Promise.all(archives)).entries()) {
      if (!archive) continue;
      python.FS.writeFile(`/${at}.zip`, archive);
      python.pyimport("sys").path.append(`/${at}.zip`);
    }
    python.pyimport("solver.lessons.running");
    const run = python.runPython("from app.jobs.own_code import answer; lambda it, told: answer(it.to_bytes(), told)");

    for (let owner = self; owner; owner = Object.getPrototypeOf(owner)) for (const name of WAYS_OUT) delete owner[name];

    addEventListener("message", ({ data }) => {
      try {
        tell("outcome", run(data, (text) => tell("printed", text)));
      } catch (error) {
        tell("died", error.message);
      }
    });
    tell("ready");
  } catch (error) {
    tell("died", error.message);
  }
}

export function startCodeWorker(heard) {
  const site = JSON.stringify(new URL("../..", import.meta.url));
  const worker = new PlainWorker(asModule(`(${work})(${site});`), { type: "module" });
  const lastLine = (text) => text.trim().split("\n").pop().slice(0, 200);
  worker.onmessage = ({ data: [news, text] }) => heard(String(news), news === "died" ? lastLine(text) : String(text));
  worker.onerror = (event) => (event.preventDefault(), heard("died", lastLine(event.message || event.type)));
  return worker;
}
