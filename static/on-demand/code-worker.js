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

  // Python's heap and its files, which are arrays outside that heap, share one limit.
  // Past it Python raises MemoryError or OSError, before a phone would close the whole tab.
  function limitMemory({ FS, ERRNO_CODES, _module: runtime }) {
    const files = new Set();
    let fileBytes = 0;

    function forgetDeletedFiles() {
      const open = new Set(FS.streams.map((stream) => stream?.node));
      for (const file of files) {
        if (file.parent.contents[file.name] === file || open.has(file)) continue;
        files.delete(file);
        fileBytes -= file.contents.length;
      }
    }

    function hasRoomFor(bytes) {
      const fits = () => runtime.HEAP8.length + fileBytes + bytes <= MOST_BYTES;
      if (!fits()) forgetDeletedFiles();
      return fits();
    }

    function changeFile(file, size, change) {
      const before = file.contents.length;
      // A file grows by being copied to an array an eighth larger, so for a moment both need room.
      if (size > before && !hasRoomFor(size * 1.125)) throw new FS.ErrnoError(ERRNO_CODES.ENOSPC);
      const result = change();
      fileBytes += file.contents.length - (files.has(file) ? before : 0);
      files.add(file);
      return result;
    }

    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (!hasRoomFor(pages * 65536)) throw new RangeError("out of memory");
      return grow.call(this, pages);
    };
    const { MEMFS } = FS.filesystems;
    const { write } = MEMFS.stream_ops;
    MEMFS.ops_table.file.stream.write = (stream, buffer, offset, length, position, canOwn) =>
      changeFile(stream.node, position + length, () => write(stream, buffer, offset, length, position, canOwn));
    const { resizeFileStorage } = MEMFS;
    MEMFS.resizeFileStorage = (file, size) => changeFile(file, size, () => resizeFileStorage(file, size));
  }

  try {
    // Offline before its first use, the common part of the standard library serves.
    const archives = [bytesOf("static/python.zip"), bytesOf("static/later/standard-library.zip").catch(() => null)];
    const { loadPyodide } = await import(new URL("static/vendor/pyodide/pyodide.mjs", site));
    const python = await loadPyodide({ jsglobals: {}, stdout() {}, stderr() {} });
    limitMemory(python);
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
