import { caller } from "./caller.js";
import { find, load, reason } from "./load.js";

const MOST_BYTES = 64 << 20;
const [replay, chart] = ["#replay", "#chart"].map((id) => find(id, HTMLInputElement));
const result = find("pre", HTMLElement);

/** @param {File | undefined} file */
async function bytesOf(file) {
  if (file && file.size > MOST_BYTES) throw new Error(`${file.name} is over the limit of ${MOST_BYTES >> 20} MiB`);
  return new Uint8Array(await file?.arrayBuffer() ?? new ArrayBuffer(0));
}

/** @param {ReturnType<typeof caller>} call */
async function verify(call) {
  const [file, song] = [replay.files?.[0], chart.files?.[0]];
  if (!file) return;
  Object.assign(result, { textContent: "Playing…", className: "" });
  try {
    const bytes = await bytesOf(file);
    const isGame = await file.slice(0, 8).text() === "WIREWORK";
    const report = isGame ? call("verifyGame", bytes) : call("verifyRhythm", bytes, song?.name, await bytesOf(song));
    result.textContent = `Verified: ${await report}`;
  } catch (error) {
    Object.assign(result, { textContent: `Not verified: ${reason(error)}`, className: "failed" });
  }
}

const module = await load();
if (module) {
  const call = caller(module);
  addEventListener("change", () => verify(call));
  verify(call);
}
