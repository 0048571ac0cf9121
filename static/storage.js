// The bodies of IndexedDB transactions, which would close while Python awaits.
// Arguments and replies are JSON text: one string crosses to Python faster than many.
import { openDB, unwrap } from "./vendor/idb/index.js";

const TABLE = "records";
const LOST = "lost"; // As in app/common/host.py.
const OPEN_MILLISECONDS = 4000;
const otherTabs = new BroadcastChannel("pushpath records");
let connection;
let onLateOpen = () => {};
let isPersistent = false;

export function connect() {
  if (connection) return connection;
  const forget = () => connection === opening && (connection = undefined);
  // The version stays 1: a tab of the first release never closes its connection, and would block.
  const opened = openDB("pushpath", 1, {
    upgrade: (database) => database.createObjectStore(TABLE),
    blocking: (current, wanted, event) => (event.target.close(), forget()),
    terminated: forget,
  });
  const late = new Promise((_, fail) => setTimeout(fail, OPEN_MILLISECONDS, { name: "TimeoutError" }));
  const opening = (connection = Promise.race([opened, late]));
  opening.catch(forget);
  opening.catch(() => opened.then(useLate, () => {}));
  return opening;
}

// The database has opened after all, so what the page began without can now be read.
function useLate(database) {
  database.close();
  onLateOpen();
}

async function begin(mode) {
  try {
    return (await connect()).transaction(TABLE, mode);
  } catch (error) {
    if (error.name !== "InvalidStateError") throw error;
    connection = undefined; // It was closed without a word.
    return (await connect()).transaction(TABLE, mode);
  }
}

// Browsers keep a large value in a file of its own, which a disk cleaner may delete. Reading it
// then fails, and would take the whole transaction with it.
function resultOr(fallback, request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      if (request.error.name === "AbortError") return reject(request.error);
      event.preventDefault();
      event.stopPropagation();
      resolve(fallback);
    };
  });
}

async function rows(table, keys) {
  const store = unwrap(table);
  const names = keys ?? (await table.getAllKeys());
  let texts = keys ? null : await resultOr(null, store.getAll());
  texts ??= await Promise.all(names.map((name) => resultOr(LOST, store.get(name))));
  return names.map((name, at) => [String(name), String(texts[at] ?? "")]);
}

async function read(keys) {
  const transaction = await begin("readonly");
  transaction.done.catch(() => {}); // Chromium fails it at its end if it has met a lost value.
  return rows(transaction.store, keys);
}

// Each key has the text that it should hold, and its new one. All are written, or none.
async function commit(changes) {
  const keys = Object.keys(changes);
  const differs = ([key, held]) => held !== changes[key][0];

  // A transaction that meets a lost value cannot write, so those are checked just before it.
  const lost = keys.filter((key) => changes[key][0] === LOST);
  const found = lost.length ? (await read(lost)).filter(differs) : [];
  if (found.length) return found;

  const transaction = await begin("readwrite");
  transaction.done.catch(() => {}); // It matters only once something is written.
  const table = transaction.store;
  const others = keys.filter((key) => changes[key][0] !== LOST);
  const differing = (await rows(table, others)).filter(differs);
  if (differing.length) return differing;
  try {
    for (const key of keys) {
      const text = changes[key][1];
      (text ? table.put(text, key) : table.delete(key)).catch(() => {}); // `done` tells of it.
    }
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await transaction.done;
  otherTabs.postMessage(JSON.stringify(keys));
  return [];
}

const inJson = (action) => (argument) =>
  action(JSON.parse(argument))
    .then((texts) => ({ texts }), (error) => ({ failure: error?.name ?? "Error" }))
    .then(JSON.stringify);

function askToStay(event) {
  event.preventDefault();
  event.returnValue = true; // For Chrome before 119.
}

function holdTab(holds) {
  if (holds) addEventListener("beforeunload", askToStay);
  else removeEventListener("beforeunload", askToStay);
}

const notePersistence = (answer) => answer?.then((granted) => (isPersistent = granted), () => {});
notePersistence(navigator.storage?.persisted?.());

window.pushpathStore = {
  read: inJson(read),
  commit: inJson(commit),
  onChange: (listener) => otherTabs.addEventListener("message", (event) => listener(event.data)),
  onLateOpen: (listener) => void (onLateOpen = listener),
  holdTab,
  persist: () => void notePersistence(navigator.storage?.persist?.()),
  isPersistent: () => isPersistent,
};
