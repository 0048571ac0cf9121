// The last picture of a maze, in a database of its own: every start reads all of the other one.
import { openDB } from "../vendor/idb/index.js";

const TABLE = "pictures";

async function inTable(mode, use) {
  const database = await openDB("pushpath picture", 1, { upgrade: (it) => it.createObjectStore(TABLE) });
  try {
    const transaction = database.transaction(TABLE, mode);
    const [result] = await Promise.all([use(transaction.store), transaction.done]);
    return result;
  } finally {
    database.close();
  }
}

export const load = (key) => inTable("readonly", (table) => table.get(key));
export const clear = () => inTable("readwrite", (table) => table.clear());
export const save = (key, bytes) =>
  inTable("readwrite", (table) => Promise.all([table.clear(), table.put(bytes, key)]));
