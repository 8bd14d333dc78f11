import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { addEar, hear, onset } from "./ear.js";
import { drop, eventually, folder, press, run, screenshot, settled, stored, visit, write } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

const RATE = 48000, TICKS = 705_600_000;
/** When the song's tone begins, in seconds. */
const ONSET = 2;

/** @typedef {import("./ear.js").Probed} Probed */

/** A script for a page: its speakers are 150 ms later than they were, and its timestamps say so. */
function addLatency() {
  const { getOutputTimestamp } = AudioContext.prototype;
  Object.defineProperty(AudioContext.prototype, "outputLatency", { value: 0.15 });
  AudioContext.prototype.getOutputTimestamp = function () {
    const { contextTime, performanceTime } = getOutputTimestamp.call(this);
    return { contextTime, performanceTime: performanceTime && performanceTime + 150 };
  };
}

/** The same, but that as in Firefox the timestamps leave the latency out. */
function addUnstampedLatency() {
  Object.defineProperty(AudioContext.prototype, "outputLatency", { value: 0.15 });
  AudioContext.prototype.getOutputTimestamp = function () {
    return { contextTime: this.currentTime, performanceTime: performance.now() };
  };
  /** @type {Probed} */ (globalThis).lag = 0.15;
}

/**
 * Makes two key presses 100 ms apart, which the page gets only afterwards. For each, it gives the
 * audio context's time that was then being heard.
 * @param {Page} page
 */
function pressLate(page) {
  return page.evaluate(() => {
    const context = /** @type {AudioContext} */ (/** @type {Probed} */ (globalThis).ear?.context);
    const { contextTime = 0, performanceTime = 0 } = context.getOutputTimestamp();
    const events = ["KeyD", "KeyK"].map((code) => {
      const event = new KeyboardEvent("keydown", { code });
      while (performance.now() < event.timeStamp + 100);
      return event;
    });
    events.forEach((event) => dispatchEvent(event));
    const { lag = 0 } = /** @type {Probed} */ (globalThis);
    return events.map((event) => contextTime - lag + (event.timeStamp - performanceTime) / 1000);
  });
}

test("a dropped song plays through a stall, is timed by the sound, and its score is kept", (t) => playDrill(t, addLatency));
test("it is timed by the context's latency if the timestamps leave that out", (t) => playDrill(t, addUnstampedLatency));

/**
 * @param {import("node:test").TestContext} t
 * @param {() => void} addLatency
 */
async function playDrill(t, addLatency) {
  const notes = Array.from({ length: 8 }, (_, beat) => `{ beat = ${beat}, lane = ${3 * (beat % 2)} }`);
  const chart = write("drill.toml", `title = "Drill"\naudio = "Tone.wav"\nbpm = 120\noffset = 2.5\npreview = 100\n[[charts]]\nlanes = 4\nnotes = [${notes}]`);
  run("wiresynth", "render", "-e", `(0 >> lasting(${ONSET})).then(sine(440) * 0.5 >> lasting(6))`, "-o", "tone.wav");
  const page = await visit(t, "/rhythm/", addEar, addLatency);
  await page.getByText("Drop files here").waitFor();
  await drop(page, chart, join(folder, "tone.wav"));
  await page.getByText("Added 2 files").waitFor();
  await settled(page);
  await screenshot(page, "rhythm-list");
  await press(page, "Enter");

  const began = await onset(page);
  const heard = await pressLate(page);
  await screenshot(page, "rhythm");

  // Each sample of a sine follows from the two before it, so a gap would show.
  const { samples } = await hear(page, 700);
  const factor = 2 * Math.cos(2 * Math.PI * 440 / RATE);
  const slips = samples.slice(2).map((sample, n) => Math.abs(sample - factor * samples[n + 1] + samples[n]));
  assert.ok(Math.max(...samples) > 0.1 && Math.max(...slips) < 1e-3, `a slip of ${Math.max(...slips)}`);

  const scores = await eventually(() => stored(page, "scores.json"));
  const replay = await stored(page, "replays/") ?? "";
  /** @type {{ presses: [number, number, boolean][], result: { score: number } }} */
  const { presses, result } = JSON.parse(replay);
  const errors = heard.map((time, index) => presses[index][0] / TICKS - (ONSET + time - began));
  t.diagnostic(`the presses are off by ${errors.map((error) => (error * 1000).toFixed(1)).join(" and ")} ms`);
  // A press that was timed by its arrival, or without the latency, would be off by 100 ms or more.
  assert.ok(errors.every((error) => Math.abs(error) < 0.05), `${errors}`);
  const verified = run("demo-rhythm", "verify", write("play.json", replay), "--chart-file", chart, "--json");
  assert.equal(JSON.parse(verified).score, result.score);
  await page.reload();
  assert.equal(await stored(page, "scores.json"), scores);
}
