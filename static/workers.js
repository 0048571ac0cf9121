// Wraps the workers that PyScript starts.
import { allowChannels, withoutPackageCache } from "./refused-storage.js";

export const asModule = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

// A worker gets this function as text. It holds the lock until it ends, however that comes about.
// Where storage is refused there are no locks, and only Stop finds a worker that has gone.
function holdLock(name) {
  function hold() {
    postMessage(name);
    return new Promise(() => {});
  }
  navigator.locks?.request(name, hold).catch(() => {});
}

// As text, not by address: in Firefox a blob's static imports bypass the service worker, and fail offline.
const prelude = (lock) => asModule(`(${allowChannels})(); (${withoutPackageCache})(); (${holdLock})("${lock}");`);

let heard;
export const firstWorkerHeard = new Promise((resolve) => (heard = resolve));

export const PlainWorker = Worker;

window.Worker = class extends Worker {
  #isTerminated = false;

  constructor(script, options) {
    const lock = `pushpath worker ${Math.random()}`;
    super(asModule(`import "${prelude(lock)}"; import "${script}";`), options);
    this.addEventListener("error", (event) => this.#died(event.message || event.type));
    this.addEventListener("message", (event) => {
      if (event.data !== lock) return heard();
      event.stopImmediatePropagation(); // It is not for PyScript.
      navigator.locks.request(lock, () => this.#died("WorkerEnded"));
    });
  }

  terminate() {
    this.#isTerminated = true;
    super.terminate();
  }

  // A worker that fails to start, crashes or ends answers no call, so Python is told by an event.
  #died(cause) {
    if (this.#isTerminated) return;
    dispatchEvent(new CustomEvent("pushpath:worker-error", { detail: { worker: this, cause } }));
  }
};
