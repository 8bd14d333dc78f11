import { caller } from "./caller.js";
import { find, load, reason } from "./load.js";
import { drawWaveform } from "./waveform.js";

const RATE = 48000;
/** How long the typing must pause before the patch is heard, in milliseconds. */
const PAUSE = 200;

const editor = find("textarea", HTMLTextAreaElement);
const seconds = find("#seconds", HTMLInputElement);
const presets = find("select", HTMLSelectElement);
const fault = find("pre", HTMLElement);
const note = find("output", HTMLOutputElement);
const button = (/** @type {string} */ id) => find(`#${id}`, HTMLButtonElement);
const seed = () => Math.floor(Math.random() * 1e6);

/** @type {{ file: Blob, sound: AudioBuffer | undefined } | undefined} */
let rendered;
/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBufferSourceNode | undefined} */
let playing;

function play() {
  playing?.stop();
  if (!rendered?.sound) return;
  context ??= new AudioContext();
  playing = new AudioBufferSourceNode(context, { buffer: rendered.sound });
  playing.connect(context.destination);
  playing.start();
}

function download() {
  if (!rendered) return;
  const href = URL.createObjectURL(rendered.file);
  Object.assign(document.createElement("a"), { href, download: "sound.wav" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Keeps the patch in the address, so that loading the page again loses nothing. */
function remember() {
  history.replaceState(null, "", `#${new URLSearchParams({ v: "1", seconds: seconds.value, patch: editor.value })}`);
}

async function share() {
  remember();
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  note.value = copied ? "The link is copied." : "The link is in the address bar.";
}

/** @param {unknown} error */
function show(error) {
  fault.textContent = reason(error);
  note.value = "";
}

/**
 * @param {ReturnType<typeof caller>} call
 * @param {boolean} aloud
 */
async function render(call, aloud) {
  const text = editor.value;
  rendered = undefined;
  button("play").disabled = button("download").disabled = true;
  note.value = "Rendering…";
  try {
    const file = new Blob([new Uint8Array(await call("render", text, seconds.valueAsNumber))], { type: "audio/wav" });
    const decoding = new OfflineAudioContext(1, 1, RATE).decodeAudioData(await file.arrayBuffer());
    // A file with no samples cannot be decoded.
    const sound = await decoding.catch(() => undefined);
    if (text !== editor.value) return;
    rendered = { file, sound };
    button("play").disabled = button("download").disabled = false;
    fault.textContent = "";
    note.value = sound ? `${sound.duration.toFixed(3)} s` : "The sound is empty.";
    if (aloud) play();
  } catch (error) {
    show(error);
  }
  drawWaveform(find("canvas", HTMLCanvasElement), rendered?.sound);
}

const module = await load();
if (module) {
  const call = caller(module);
  const changed = () => {
    remember();
    render(call, true);
  };
  /** @param {Promise<string>} patch */
  const use = (patch) => patch.then((text) => {
    editor.value = text;
    changed();
  }, show);
  // A stranger's patch is not played until the user asks.
  const openLink = async () => {
    const link = new URLSearchParams(location.hash.slice(1));
    editor.value = link.get("patch") ?? await call("preset", "laser");
    seconds.value = link.get("seconds") ?? seconds.defaultValue;
    await render(call, false);
    if (Number(link.get("v")) > 1) show("This link is from a newer playground, so it may not sound as it should.");
  };

  for (const [kind, textContent] of (await call("kinds")).entries()) {
    const onclick = () => use(call("generate", kind, seed()));
    find("#kinds", HTMLElement).append(Object.assign(document.createElement("button"), { textContent, onclick }));
  }
  presets.append(...(await call("presets")).map((name) => new Option(name)));
  presets.onchange = () => presets.value && use(call("preset", presets.value));
  button("mutate").onclick = () => use(call("mutate", editor.value, seed()));
  button("play").onclick = play;
  button("stop").onclick = () => playing?.stop();
  button("download").onclick = download;
  button("share").onclick = share;
  let timer = 0;
  editor.oninput = seconds.oninput = () => {
    clearTimeout(timer);
    timer = window.setTimeout(changed, PAUSE);
  };
  addEventListener("hashchange", openLink);
  await openLink();
}
