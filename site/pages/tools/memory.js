// What the playground keeps in the browser: the sounds so far, and the files that a patch may use.

/** @typedef {{ id: number, label: string, text: string, isDraft: boolean }} Past */
/** @typedef {{ version: number, sounds: Past[], files: Record<string, string> }} Kept */

const KEY = "wirework-playground";
const VERSION = 1;
/** Of sounds that were typed, and of the others. Those cannot crowd out the user's own work. */
const MOST_OF_EACH = 40;

export class Memory {
  /** @type {Kept} */
  #kept = { version: VERSION, sounds: [], files: {} };
  /** The entry that typing in this tab is changing. */
  #draft = 0;
  /** Why the latest change will be lost with the page, if it will. */
  problem = "";

  constructor() {
    this.#update(() => {});
  }

  /** Newest first. */
  get sounds() {
    return this.#kept.sounds;
  }

  get files() {
    return this.#kept.files;
  }

  /**
   * Notes the text on screen. One run of edits is one entry.
   * @param {string} text
   * @param {"edit" | "rewrite" | { label: string }} origin
   */
  note(text, origin) {
    this.#update((kept) => {
      const known = kept.sounds.find((past) => past.text === text), isDraft = typeof origin === "string";
      const others = kept.sounds.filter((past) => past !== known && (origin !== "edit" || past.id !== this.#draft));
      const label = `${new Date().toTimeString().slice(0, 5)} ${isDraft ? "Edited" : origin.label}`;
      const entry = known ?? { id: Math.random(), label, text, isDraft };
      this.#draft = isDraft && (!known || known.id === this.#draft) ? entry.id : 0;
      const counts = [0, 0];
      kept.sounds = [entry, ...others].filter((past) => past.text.trim() && counts[Number(past.isDraft)]++ < MOST_OF_EACH);
    });
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  keepFile(name, text) {
    this.#update((kept) => (kept.files = { ...kept.files, [name]: text }));
  }

  /**
   * It reads afresh, since another tab may have written.
   * @param {(kept: Kept) => void} change
   */
  #update(change) {
    let isChanged = false;
    try {
      const stored = JSON.parse(localStorage.getItem(KEY) ?? "null");
      if (stored?.version > VERSION) throw new Error("what is kept is from a newer playground");
      if (stored && !this.problem) this.#kept = stored;
      change(this.#kept);
      isChanged = true;
      localStorage.setItem(KEY, JSON.stringify(this.#kept));
      this.problem = "";
    } catch (error) {
      if (!isChanged) change(this.#kept);
      this.problem = `The history will not outlast this page: ${error instanceof Error ? error.message : error}`;
    }
  }
}
