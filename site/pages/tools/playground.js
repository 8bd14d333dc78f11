import { caller } from "./caller.js";
import { createEditor } from "./editor.js";
import { find, load, reason } from "./load.js";
import { Memory } from "./memory.js";
import { Player } from "./player.js";
import { showSliders } from "./sliders.js";
import { drawWaveform } from "./waveform.js";

const RATE = 48000;
/** How long the typing must pause before the patch is heard, in milliseconds. */
const PAUSE = 200;
const LARGEST_FILE = 4 << 20;
/** What a link holds besides the patch. */
const SETTINGS = ["seconds", "loop", "lufs"];

const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);
const input = (/** @type {string} */ id) => find(`#${id}`, HTMLInputElement);
const select = (/** @type {string} */ id) => find(`#${id}`, HTMLSelectElement);
const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const seed = () => Math.floor(Math.random() * 1e6);

class Playground {
  #player = new Player();
  #memory = new Memory();
  /** @type {AudioBuffer | undefined} The sound of what is on screen. */
  #sound;
  /** @type {"briefly" | "whole" | undefined} How the next sound is to be played, once it is rendered. */
  #wanted;
  /** Counts changes, so that the answer to an older one can be dropped. */
  #revision = 0;
  #timer = 0;
  #slidersAreStale = true;
  #lastCause = "";
  /** The revision that came from a newer playground's link. */
  #newerLink = -1;
  /** What the history calls the text that is being put in. */
  #label = "";

  /**
   * @param {WebAssembly.Module} module
   * @param {{ kinds: string[], presets: Record<string, string>, wires: import("./editor.js").Wire[] }} reference
   */
  constructor(module, { kinds, presets, wires }) {
    // Each has a worker, so that none gives up another's call.
    this.render = caller(module);
    this.ask = caller(module);
    this.encode = caller(module);
    this.presets = presets;
    const text = linked().get("patch") ?? this.#memory.sounds[0]?.text ?? presets.laser;
    this.editor = createEditor(part("editor"), text, wires, (cause) => this.#edited(cause));

    for (const [kind, textContent] of kinds.entries()) {
      const onclick = () => this.#replace(textContent, this.ask("generate", kind, seed()));
      part("kinds").append(Object.assign(document.createElement("button"), { textContent, onclick }));
    }
    select("presets").append(...Object.keys(presets).map((name) => new Option(name)));
    this.#listen();
    this.#openLink();
  }

  #listen() {
    const [presets, history, paste] = [select("presets"), select("history"), input("paste")];
    presets.onchange = () => this.#replace(presets.value, this.presets[presets.value] ?? this.editor.text());
    history.onchange = () => this.#replace("", this.#memory.sounds[history.selectedIndex].text);
    button("mutate").onclick = () => this.#replace("Mutated", this.ask("mutate", ...this.#patch(), seed()));
    button("undo").onclick = this.editor.undo;
    button("redo").onclick = this.editor.redo;
    button("open").onclick = () => input("file").click();
    input("file").onchange = () => this.#open([...input("file").files ?? []]).then(() => (input("file").value = ""));
    paste.onchange = () => {
      if (paste.value) this.#replace("Imported", this.ask("imported", new TextEncoder().encode(paste.value)));
      paste.value = "";
    };
    button("play").onclick = () => this.#sound && this.#player.play(this.#sound, input("repeat").checked);
    button("stop").onclick = () => this.#stop();
    input("repeat").onchange = () => this.#player.setLoop(input("repeat").checked);
    button("download").onclick = () => this.#download().catch(showError);
    button("share").onclick = () => this.#share();
    for (const name of SETTINGS) input(name).oninput = () => this.#changed("briefly");

    // The address is otherwise only as new as the last pause in the typing.
    addEventListener("beforeunload", () => keepInAddress(this.editor.text()));
    addEventListener("hashchange", () => this.#openLink());
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    // Before the editor, which would put a file's bytes into the text.
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      this.#open([...event.dataTransfer.files]);
    }, true);
    addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#stop();
      // A button or a slider keeps the focus, and the change that it made must be undone too.
      const isTyping = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
      const key = (event.ctrlKey || event.metaKey) && !event.defaultPrevented && !isTyping && event.key.toLowerCase();
      if (key !== "z" && key !== "y") return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? this.editor.redo : this.editor.undo)();
    });
  }

  /** @returns {[string, string]} The text, and the files that it may use. */
  #patch() {
    return [this.editor.text(), JSON.stringify(this.#memory.files)];
  }

  #stop() {
    this.#wanted = undefined;
    this.#player.stop();
  }

  /**
   * @param {string} label
   * @param {string | Promise<string>} text
   */
  async #replace(label, text) {
    this.#wanted = "whole";
    try {
      const insert = await text;
      this.#label = label;
      this.editor.replace(insert);
    } catch (error) {
      showError(error);
    }
  }

  /** A stranger's patch is not played until the user asks. */
  #openLink() {
    const link = linked(), text = link.get("patch") ?? this.editor.text();
    for (const name of SETTINGS) input(name).value = link.get(name) ?? input(name).defaultValue;
    this.#stop();
    this.#label = link.has("patch") ? "From a link" : "laser";
    if (text === this.editor.text()) this.#edited("replace");
    else this.editor.replace(text);
    if (Number(link.get("v")) > 1) this.#newerLink = this.#revision;
  }

  /** @param {File[]} files */
  async #open(files) {
    for (const file of files) {
      if (file.size > LARGEST_FILE) return showError(`${file.name} is over the limit of ${LARGEST_FILE >> 20} MiB`);
      if (!/\.wire$/i.test(file.name)) {
        await this.#replace(file.name, this.ask("imported", new Uint8Array(await file.arrayBuffer())));
        continue;
      }
      const text = await this.ask("decoded", new Uint8Array(await file.arrayBuffer()));
      this.#memory.keepFile(file.name, text);
      // A file that is only there to be used leaves the patch in place.
      if (this.editor.text().includes(`"${file.name}"`)) this.#changed("whole");
      else await this.#replace(file.name, text);
    }
  }

  /** @param {import("./editor.js").Cause} cause */
  #edited(cause) {
    const text = this.editor.text();
    // A run of undos is one entry, as a run of typing is.
    const goesOn = cause === "typing" || cause === "slider" || (cause === "undo" && this.#lastCause === "undo");
    this.#memory.note(text, cause === "replace" ? { label: this.#label } : goesOn ? "edit" : "rewrite");
    this.#lastCause = cause;
    const glimpse = (/** @type {string} */ text) => text.slice(0, 200).replace(/^\W+/, "").split("\n")[0].slice(0, 40);
    select("history").replaceChildren(...this.#memory.sounds.map(({ label, text }) => new Option(`${label}: ${glimpse(text)}`)));
    select("presets").value = Object.keys(this.presets).find((name) => this.presets[name] === text) ?? "";
    if (cause !== "slider") part("sliders").inert = this.#slidersAreStale = true;
    this.#changed(cause === "replace" ? this.#wanted : "briefly", cause === "replace" ? 0 : PAUSE);
  }

  /** @param {"briefly" | "whole" | undefined} wanted */
  #changed(wanted, wait = PAUSE) {
    const revision = ++this.#revision;
    [this.#wanted, this.#sound] = [wanted, undefined];
    button("play").disabled = button("download").disabled = true;
    [part("note").textContent, part("shared").textContent] = ["Rendering…", ""];
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#refresh(revision), wait);
  }

  /** @param {number} revision */
  async #refresh(revision) {
    keepInAddress(this.editor.text());
    const isCurrent = () => revision === this.#revision;
    try {
      const { failed, problems, marks, numbers } = JSON.parse(await this.render("check", ...this.#patch()));
      if (!isCurrent()) return;
      this.editor.mark(marks);
      if (failed) throw problems[0];
      if (this.#slidersAreStale) showSliders(part("sliders"), numbers, this.editor.slide);
      part("sliders").inert = this.#slidersAreStale = false;

      const made = await this.render("render", ...this.#patch(), ...settings(), false);
      // A file with no samples cannot be decoded.
      const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(new Uint8Array(made.bytes).buffer).catch(() => undefined);
      if (!isCurrent()) return;
      const cut = made.cut && `the sound is cut at ${input("seconds").value} s, so it waits for Play; end it with \`>> decay(1)\`, or make it a loop`;
      const newer = this.#newerLink === revision && "this link is from a newer playground, so it may not sound as it should";
      const warnings = [newer, ...problems, ...made.warnings, cut, this.#memory.problem].filter(Boolean);
      part("warnings").textContent = warnings.map((warning) => `warning: ${warning}`).join("\n");
      [part("error").textContent, part("note").textContent, this.#sound] = ["", made.summary, sound];
      button("play").disabled = button("download").disabled = false;
      if (sound && this.#wanted && !made.cut) this.#player.offer(sound, made.lufs, input("repeat").checked ? "repeating" : this.#wanted);
      else this.#player.stop();
    } catch (error) {
      if (!isCurrent()) return;
      showError(error);
      part("warnings").textContent = part("note").textContent = "";
      this.#player.stop();
    }
    drawWaveform(find("canvas", HTMLCanvasElement), this.#sound);
  }

  async #share() {
    keepInAddress(this.editor.text());
    const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    part("shared").textContent = copied ? "The link is copied." : "The link is in the address bar.";
  }

  async #download() {
    const [name, type] = [select("presets").value || "sound", select("type").value];
    const { bytes } = await this.encode("render", ...this.#patch(), ...settings(), type === "flac");
    const href = URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type: `audio/${type}` }));
    Object.assign(document.createElement("a"), { href, download: `${name}.${type}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

/** @returns {[number, number | undefined, number | undefined]} */
function settings() {
  const optional = (/** @type {string} */ name) => (input(name).value ? input(name).valueAsNumber : undefined);
  return [input("seconds").valueAsNumber, optional("loop"), optional("lufs")];
}

function linked() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {string} patch */
function keepInAddress(patch) {
  const given = SETTINGS.map((name) => [name, input(name).value]).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams([["v", "1"], ...given, ["patch", patch]])}`);
}

/** @param {unknown} error */
function showError(error) {
  part("error").textContent = reason(error);
}

const module = await load();
if (module) new Playground(module, JSON.parse(await caller(module)("reference")));
