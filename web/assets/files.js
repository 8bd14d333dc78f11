// Gives the game the files and folders that the player drops on the page, or picks.

import { files, find, reason } from "./load.js";
import { whyNotKept } from "./storage.js";

/** They are held in memory too, so all of them together are limited. */
const MOST_BYTES = 512 << 20, MOST_FILES = 50_000;

/**
 * @param {import("./program.js").Page} page
 * @param {string} inbox
 * @param {(stamp: number) => number} clock
 * @param {AbortSignal} signal
 */
export async function acceptFiles(page, inbox, clock, signal) {
  const notice = find("#notice", HTMLElement);
  const picker = find("#picker input", HTMLInputElement);
  const forget = find("#forget", HTMLButtonElement);
  let held = await files.fetchAdded(inbox);
  const changed = () => {
    forget.hidden = held === 0;
    page.filesChanged(clock(performance.now()));
  };
  forget.hidden = held === 0;

  /** @param {Promise<[string, File][]>} named */
  const add = async (named) => {
    try {
      const picked = await named;
      const bytes = picked.reduce((sum, [, file]) => sum + file.size, 0);
      if (held + bytes > MOST_BYTES) throw new Error(`the page holds up to ${MOST_BYTES >> 20} MiB`);
      if (picked.length > MOST_FILES) throw new Error(`the page takes up to ${MOST_FILES} files at once`);
      held += bytes;
      const contents = await Promise.all(picked.map(([, file]) => file.arrayBuffer()));
      const paths = page.placesFor(picked.map(([name]) => name));
      const kept = files.add(paths.map((path, index) => [path, new Uint8Array(contents[index])]));
      changed();
      const ending = await kept.then(() => "", (error) => `, but only until the page is closed: ${whyNotKept(error)}`);
      notice.textContent = `Added ${picked.length} ${picked.length === 1 ? "file" : "files"}${ending}.`;
    } catch (error) {
      notice.textContent = `The files were not added: ${reason(error)}.`;
    }
  };

  forget.addEventListener("click", async () => {
    forget.blur();
    if (!confirm("Remove the files that were added? What the game has saved stays.")) return;
    await files.forgetAdded(inbox);
    location.reload();
  }, { signal });
  find("#picker", HTMLElement).hidden = false;
  picker.addEventListener("change", () => {
    add(Promise.resolve([...picker.files ?? []].map((file) => [file.name, file])));
    picker.value = "";
    picker.blur();
  }, { signal });
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
  addEventListener("drop", (event) => {
    event.preventDefault();
    add(Promise.all([...event.dataTransfer?.items ?? []].map(filesOf)).then((lists) => lists.flat()));
  }, { signal });
}

/**
 * @param {DataTransferItem} item
 * @returns {Promise<[string, File][]>}
 */
async function filesOf(item) {
  const entry = item.webkitGetAsEntry(), file = item.getAsFile();
  return entry?.isDirectory ? filesUnder(entry) : file ? [[file.name, file]] : [];
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<[string, File][]>}
 */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [[entry.fullPath, await new Promise((got, failed) => file.file(got, failed))]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (batch.length === 0) return found;
    for (const inner of batch) found.push(...await filesUnder(inner));
  }
}
