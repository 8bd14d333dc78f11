// Links the page to its renderer, which makes the sound in an audio worklet.

import { find, reason } from "./load.js";

const RATE = 48000, QUANTUM = 128;
/** The seconds by which a true stamp may seem too new, since a context's time moves in jumps. */
const SLACK = 0.01;
const INVITATION = "Press a key, click or tap for sound.";

/** @typedef {import("./program.js").Page} Page */
/** @typedef {(stamp: number) => number} Clock */

/**
 * Gives a function that sends the renderer the page's latest orders.
 * @param {Page} page
 * @param {WebAssembly.Module} module
 * @param {Clock} clock
 * @param {AbortSignal} signal
 */
export function connectSound(page, module, clock, signal) {
  const notice = find("#notice", HTMLElement);
  /** @type {((orders: Uint8Array) => void) | undefined} */
  let deliver;
  /** @param {unknown} error */
  const goSilent = (error) => {
    notice.textContent = `There is no sound: ${reason(error)}.`;
    deliver = runUnheard(page, clock, signal);
  };

  // A browser lets sound start only in answer to the player.
  notice.textContent = INVITATION;
  const first = new AbortController();
  for (const gesture of ["keydown", "pointerup", "padheld"]) {
    addEventListener(gesture, () => {
      if (navigator.userActivation?.hasBeenActive === false) return;
      first.abort();
      if (notice.textContent === INVITATION) notice.textContent = "";
      runWorklet(page, module, clock, signal).then((send) => (deliver = send), goSilent);
    }, { signal: first.signal });
  }
  return () => {
    const orders = deliver && page.orders();
    if (orders) deliver?.(orders);
  };
}

/**
 * @param {Page} page
 * @param {WebAssembly.Module} module
 * @param {Clock} clock
 * @param {AbortSignal} signal
 * @returns {Promise<(orders: Uint8Array) => void>}
 */
async function runWorklet(page, module, clock, signal) {
  if (typeof AudioWorkletNode !== "function") {
    throw new Error(isSecureContext ? "this browser has no AudioWorklet" : "the page must be served by HTTPS");
  }
  const context = new AudioContext({ sampleRate: RATE, latencyHint: "interactive" });
  await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
  const node = new AudioWorkletNode(context, "renderer", {
    numberOfInputs: 0, outputChannelCount: [2], processorOptions: module,
  });
  node.connect(context.destination);
  await new Promise((ready, fault) => {
    node.port.onmessage = ready;
    node.onprocessorerror = () => fault(new Error("the mixer could not start"));
  });
  node.onprocessorerror = () => (find("#notice", HTMLElement).textContent = "The sound has failed. Load the page again.");
  node.port.onmessage = ({ data }) => {
    if (document.hidden || signal.aborted) return;
    const now = performance.now();
    page.hear(data, clock(now) - heardAt(context, now));
  };
  const follow = () => void (document.hidden ? context.suspend() : context.resume());
  document.addEventListener("visibilitychange", follow, { signal });
  // The system can suspend it too, as for a telephone call.
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, follow, { signal });
  signal.addEventListener("abort", () => context.close());
  follow();
  return (orders) => node.port.postMessage(orders, [orders.buffer]);
}

/**
 * Runs a renderer with no sound, so that a song's clock still goes.
 * @param {Page} page
 * @param {Clock} clock
 * @param {AbortSignal} signal
 * @returns {(orders: Uint8Array) => void}
 */
function runUnheard(page, clock, signal) {
  const LATENCY = 0.05;
  const renderer = page.renderer();
  let made = clock(performance.now());
  const timer = setInterval(() => {
    const began = made;
    for (const now = clock(performance.now()); made < now; made += QUANTUM / RATE) renderer.fill();
    const reading = made > began && renderer.reading(began, false);
    if (reading) page.hear(reading, LATENCY);
  }, 10);
  signal.addEventListener("abort", () => clearInterval(timer));
  return (orders) => renderer.obey(orders);
}

/**
 * The context's time that is leaving the speakers at `now`.
 * @param {AudioContext} context
 * @param {number} now
 */
function heardAt(context, now) {
  const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
  const stamped = contextTime + (now - performanceTime) / 1000;
  const latency = (context.baseLatency || 0) + (context.outputLatency || 0);
  // The stamp is the steadier, but Firefox's leaves the output latency out.
  const lag = context.currentTime - stamped;
  const isPlausible = performanceTime > 0 && lag > latency / 2 - SLACK && lag < latency + 1;
  return isPlausible ? stamped : context.currentTime - latency;
}
