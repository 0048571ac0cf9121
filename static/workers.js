// Wraps the workers that PyScript starts.
import { withoutPackageCache } from "./no-package-cache.js";

export const asModule = (source) => URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
// Not by its address: in Firefox a blob's static imports bypass the service worker, and fail offline.
const PRELUDE = asModule(`(${withoutPackageCache})();`);

let heard;
export const firstWorkerHeard = new Promise((resolve) => (heard = resolve));

export const PlainWorker = Worker;

window.Worker = class extends Worker {
  constructor(script, options) {
    super(asModule(`import "${PRELUDE}"; import "${script}";`), options);
    this.addEventListener("message", heard);
    // A worker that fails to start or crashes answers no call, so Python is told by an event.
    this.addEventListener("error", (event) => {
      const detail = { worker: this, cause: event.message || event.type };
      dispatchEvent(new CustomEvent("pushpath:worker-error", { detail }));
    });
  }
};
