import { caller } from "./caller.js";
import { find, load, reason } from "./load.js";

const MOST_BYTES = 64 << 20;
const result = find("#result", HTMLElement);

/** @type {{ replay?: File, chart?: File }} */
const chosen = {};
/** @type {(() => void) | undefined} */
let check;
let checks = 0;

for (const name of /** @type {const} */ (["replay", "chart"])) {
  const input = find(`#${name}`, HTMLInputElement);
  const take = () => {
    chosen[name] = input.files?.[0] ?? chosen[name];
    find(`#${name}-name`, HTMLElement).textContent = chosen[name]?.name ?? "";
    // Or the browser would say nothing when a file of the same name is picked again.
    input.value = "";
    check?.();
  };
  input.addEventListener("change", take);
  take();
}

/** @param {File | undefined} file */
async function bytesOf(file) {
  if (!file) return new Uint8Array();
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over the limit of ${MOST_BYTES >> 20} MiB`);
  return new Uint8Array(await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} has changed or gone since it was chosen; choose it again`);
  }));
}

/** @param {ReturnType<typeof caller>} call */
async function verify(call) {
  const { replay, chart } = chosen, number = ++checks;
  if (!replay) return;
  /** @type {(textContent: string, className?: string) => void} */
  const show = (textContent, className = "") => void (number === checks && Object.assign(result, { textContent, className }));
  show("Playing…");
  try {
    show(`Verified: ${await call("verify", await bytesOf(replay), chart?.name, await bytesOf(chart))}`);
  } catch (error) {
    show(`Not verified: ${reason(error)}`, "failed");
  }
}

const module = await load();
if (module) {
  const call = caller(module);
  check = () => void verify(call);
  check();
}
