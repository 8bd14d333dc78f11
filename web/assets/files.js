// Gives the game the files and folders that the player drops on the page, or picks.

import { find, reason } from "./load.js";

/** They are held in memory, so all of them together are limited. */
const MOST_BYTES = 512 << 20;

/**
 * @param {import("./program.js").Page} page
 * @param {(stamp: number) => number} clock
 * @param {AbortSignal} signal
 */
export function acceptFiles(page, clock, signal) {
  const notice = find("#notice", HTMLElement);
  const picker = find("#picker input", HTMLInputElement);
  let held = 0;

  /** @param {Promise<[string, File][]>} named */
  const add = async (named) => {
    try {
      const files = await named;
      const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
      if (held + bytes > MOST_BYTES) throw new Error(`the page holds up to ${MOST_BYTES >> 20} MiB`);
      page.makeRoom(files.map(([name]) => name));
      for (const [name, file] of files) page.addFile(name, new Uint8Array(await file.arrayBuffer()));
      held += bytes;
      page.filesChanged(clock(performance.now()));
      notice.textContent = `Added ${files.length} ${files.length === 1 ? "file" : "files"}, until the page is closed.`;
    } catch (error) {
      notice.textContent = `The files were not added: ${reason(error)}.`;
    }
  };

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
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...await filesUnder(inner));
  }
}
