// Keeps texts that are too long for an address, so that Back and reload still find them.

const KEPT_ON_DISK = 4;
const STORE = "texts";

/** @type {Map<string, Blob>} */
const atHand = new Map();

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openStore() {
  const request = indexedDB.open("xoinc");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return (await finished(request)).transaction(STORE, "readwrite").objectStore(STORE);
}

/** @type {(name: string, text: Blob) => Promise<void>} */
async function save(name, text) {
  const store = await openStore();
  store.put(text, name);
  const names = await finished(store.getAllKeys());
  names.slice(0, -KEPT_ON_DISK).forEach((old) => store.delete(old));
}

/** @type {(text: Blob) => string} Returns the name that it is kept under. Later names sort later. */
export function shelve(text) {
  const name = `${Date.now()}-${atHand.size}`;
  atHand.set(name, text);
  // A private window may have no storage. The text then lasts as long as the page.
  save(name, text).catch(() => {});
  return name;
}

/** @type {(name: string) => Promise<Blob | undefined>} */
export async function unshelve(name) {
  return atHand.get(name) ?? openStore().then((store) => finished(store.get(name))).catch(() => undefined);
}
