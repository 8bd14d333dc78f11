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
  return page.evaluate((stall) => {
    for (const until = performance.now() + stall; performance.now() < until;);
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
