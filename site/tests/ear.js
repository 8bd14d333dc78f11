// Listens to what a page sends to its speakers.

/** @typedef {{ ear?: AnalyserNode, lag?: number }} Probed */

/** A script for a page: it keeps the last 32,768 samples. */
export function addEar() {
  const probed = /** @type {Probed} */ (globalThis);
  AudioNode.prototype.connect = new Proxy(AudioNode.prototype.connect, {
    apply(connect, /** @type {AudioNode} */ node, values) {
      probed.ear ??= new AnalyserNode(node.context, { fftSize: 32768 });
      if (values[0] instanceof AudioDestinationNode) Reflect.apply(connect, node, [probed.ear]);
      return Reflect.apply(connect, node, values);
    },
  });
}

/**
 * The latest samples, after the page has been held up for so many milliseconds.
 * @param {import("playwright-core").Page} page
 */
export function hear(page, stall = 0) {
  return page.evaluate(async (stall) => {
    for (const until = performance.now() + stall; performance.now() < until;);
    // Firefox brings the samples here only between tasks.
    if (stall) await new Promise((go) => setTimeout(go, 30));
    const { ear } = /** @type {Probed} */ (globalThis);
    const samples = new Float32Array(ear?.fftSize ?? 0);
    ear?.getFloatTimeDomainData(samples);
    return { time: ear?.context.currentTime ?? 0, samples: [...samples], state: ear?.context.state };
  }, stall);
}

/** @param {import("playwright-core").Page} page */
export async function sounding(page) {
  return (await hear(page)).samples.some((sample) => Math.abs(sample) > 0.01);
}

/**
 * The context's time at which silence next ends. The page watches for it, since the samples could
 * pass before they had been sent here.
 * @param {import("playwright-core").Page} page
 */
export async function onset(page) {
  const time = await page.waitForFunction(() => {
    const { ear } = /** @type {Probed} */ (globalThis);
    if (!ear) return 0;
    const samples = new Float32Array(ear.fftSize);
    ear.getFloatTimeDomainData(samples);
    const first = samples.findIndex((sample) => Math.abs(sample) > 0.01);
    return first > 100 ? ear.context.currentTime - (samples.length - first) / ear.context.sampleRate : 0;
  }, undefined, { polling: 50, timeout: 90_000 });
  return time.jsonValue();
}
