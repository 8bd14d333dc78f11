// The game's files. They are kept in IndexedDB, which only answers later, so the game reads and
// writes a copy in memory.

/** What games have saved, and what players have added. */
const SAVED = "saved", ADDED = "added";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((got, failed) => {
    request.onsuccess = () => got(request.result);
    request.onerror = () => failed(request.error);
  });
}

/** The first release kept files here, with a character for each byte. */
function oldStorage() {
  try {
    return localStorage;
  } catch {
    // It is turned off.
    return undefined;
  }
}

async function openDatabase() {
  const request = indexedDB.open("wirework", 1);
  request.onupgradeneeded = () => [SAVED, ADDED].forEach((name) => request.result.createObjectStore(name));
  return answer(request);
}

export class Files {
  /** @type {Map<string, Uint8Array>} */
  #files = new Map();
  /** @type {Set<string>} Paths that have been written or removed, but not yet in the database. */
  #unsaved = new Set();
  /** Tells other tabs what was saved, so that none writes over another's scores. */
  #tabs = new BroadcastChannel("wirework-files");
  #database;
  #report;

  /**
   * @param {IDBDatabase | undefined} database None if the browser's storage is turned off.
   * @param {(problem?: string) => void} report Told how each save went.
   */
  constructor(database, report) {
    this.#database = database;
    this.#report = report;
    this.#tabs.onmessage = (/** @type {MessageEvent<[string, Uint8Array?][]>} */ { data }) => {
      for (const [path, bytes] of data) if (!this.#unsaved.has(path)) this.#set(path, bytes);
    };
  }

  /** @param {(problem?: string) => void} report */
  static async open(report) {
    const files = new Files(await openDatabase().catch(() => undefined), report);
    await files.#fetch(SAVED);
    return files;
  }

  /** @param {string} path */
  size(path) {
    // A file moves when its game first asks for it. The old copy stays, as local storage is the
    // whole site's, and a game there that has not been built again may still need it.
    const old = this.#files.has(path) ? undefined : oldStorage()?.getItem(path);
    if (typeof old === "string") this.#change(path, Uint8Array.from(old, (byte) => byte.charCodeAt(0)));
    return this.#files.get(path)?.length;
  }

  /**
   * Gives how many bytes it read.
   * @param {string} path
   * @param {number} from
   * @param {Uint8Array} into
   */
  read(path, from, into) {
    const piece = this.#files.get(path)?.subarray(from, from + into.length) ?? [];
    into.set(piece);
    return piece.length;
  }

  /**
   * The names in a folder.
   * @param {string} folder
   */
  list(folder) {
    const start = folder.endsWith("/") ? folder : `${folder}/`;
    const inside = [...this.#files.keys(), ...Object.keys(oldStorage() ?? {})].filter((path) => path.startsWith(start));
    return [...new Set(inside.map((path) => path.slice(start.length).split("/")[0]))];
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    // They may be a view of the program's memory.
    this.#change(path, bytes.slice());
  }

  /** @param {string} path */
  remove(path) {
    oldStorage()?.removeItem(path);
    this.#change(path, undefined);
  }

  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * Reads what was added to a folder on earlier visits, and gives its size in bytes.
   * @param {string} folder
   */
  async fetchAdded(folder) {
    const files = await this.#fetch(ADDED, under(folder));
    return files.reduce((sum, bytes) => sum + bytes.length, 0);
  }

  /**
   * The files can be read at once. The promise says whether they were kept too.
   * @param {[string, Uint8Array][]} files
   */
  add(files) {
    for (const [path, bytes] of files) this.#set(path, bytes);
    return this.#commit(ADDED, (store) => files.forEach(([path, bytes]) => store.add(bytes, path)));
  }

  /** @param {string} folder */
  forgetAdded(folder) {
    return this.#commit(ADDED, (store) => store.delete(under(folder)));
  }

  /**
   * @param {string} path
   * @param {Uint8Array | undefined} bytes
   */
  #set(path, bytes) {
    if (bytes) this.#files.set(path, bytes);
    else this.#files.delete(path);
  }

  /**
   * @param {string} path
   * @param {Uint8Array | undefined} bytes
   */
  #change(path, bytes) {
    this.#set(path, bytes);
    this.#unsaved.add(path);
    queueMicrotask(() => this.#save());
  }

  /** What was changed together, such as a score and its replay, is saved together or not at all. */
  async #save() {
    const changes = [...this.#unsaved].map((path) => /** @type {const} */ ([path, this.#files.get(path)]));
    if (changes.length === 0) return;
    this.#unsaved.clear();
    try {
      await this.#commit(SAVED, (store) => {
        for (const [path, bytes] of changes) void (bytes ? store.put(bytes, path) : store.delete(path));
      });
      this.#tabs.postMessage(changes);
      this.#report();
    } catch (error) {
      // They are tried again with the next change.
      for (const [path] of changes) this.#unsaved.add(path);
      this.#report(whyNotKept(error));
    }
  }

  /**
   * @param {string} name
   * @param {(store: IDBObjectStore) => void} change
   */
  #commit(name, change) {
    return new Promise((done, failed) => {
      if (!this.#database) throw new Error("it is turned off");
      const transaction = this.#database.transaction(name, "readwrite", { durability: "strict" });
      transaction.oncomplete = done;
      transaction.onabort = () => failed(transaction.error);
      change(transaction.objectStore(name));
      // At once, in case the page is closing.
      transaction.commit();
    });
  }

  /**
   * @param {string} name
   * @param {IDBKeyRange} [range]
   * @returns {Promise<Uint8Array[]>}
   */
  async #fetch(name, range) {
    if (!this.#database) return [];
    const store = this.#database.transaction(name).objectStore(name);
    const [paths, files] = await Promise.all([answer(store.getAllKeys(range)), answer(store.getAll(range))]);
    paths.forEach((path, index) => this.#set(String(path), files[index]));
    return files;
  }
}

/** @param {string} folder */
function under(folder) {
  return IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
}

/** @param {unknown} error */
export function whyNotKept(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "the disk, or the browser's share of it, is full" : `the browser's storage failed (${error})`;
}
