// Imported sounds against jsfxr's own renders.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { folder, run, write } from "./rig.js";

const { sfxr, SoundEffect } = createRequire(import.meta.url)("jsfxr");

const KINDS = "pickupCoin laserShoot explosion powerUp hitHurt jump blipSelect synth click random".split(" ");
const NOISE = 3;
/** No two renders of noise are alike, even in jsfxr, so the means of so many are compared. */
const TAKES = 12;

let state = 1;
Math.random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/**
 * The energy in each octave from 31 Hz to 16 kHz, through two band-passes.
 * @param {Iterable<number>} samples
 * @param {number} rate
 */
function octaves(samples, rate) {
  const padded = Float64Array.from([...samples, ...new Float64Array(rate / 10)], (sample) => sample || 0);
  return Array.from({ length: 10 }, (_, octave) => {
    const angle = 2 * Math.PI * 31.25 * 2 ** octave / rate, width = Math.sin(angle) * Math.sinh(Math.LN2 / 2 * angle / Math.sin(angle));
    const band = padded.slice(), pull = 2 * Math.cos(angle);
    for (let pass = 0; pass < 2; pass++) {
      for (let at = 0, x1 = 0, x2 = 0, y1 = 0, y2 = 0; at < band.length; at++) {
        const y = (width * (band[at] - x2) + pull * y1 - (1 - width) * y2) / (1 + width);
        x2 = x1, x1 = band[at], y2 = y1, y1 = band[at] = y;
      }
    }
    return band.reduce((sum, sample) => sum + sample * sample, 0);
  });
}

/** @param {number[][]} takes */
const total = (takes) => takes.reduce((sums, take) => sums.map((sum, octave) => sum + take[octave]));

test("100 generated sounds keep their lengths within 5% and their octaves within 3 dB", (t) => {
  const sounds = Array.from({ length: 100 }, (_, index) => {
    const json = sfxr.generate(KINDS[index % KINDS.length]);
    // Each kind is tried in both forms.
    const given = Math.floor(index / KINDS.length) % 2 ? json.toB58() : json;
    const text = typeof given === "string" ? given : JSON.stringify(given);
    return { given, isNoise: json.wave_type === NOISE, name: `s${index}`, patch: write(`s${index}.wire`, run("wiresynth", "import", write("in.txt", text))) };
  });
  for (let seed = 0; seed < TAKES; seed++) {
    const patches = sounds.filter(({ isNoise }) => isNoise || seed === 0).map(({ patch }) => patch);
    run("wiresynth", "render", ...patches, "--rate", "44100", "--format", "f32", "--seed", `${seed}`, "-o", `take${seed}`);
  }
  const worst = [0, 0];
  for (const { given, isNoise, name } of sounds) {
    const seeds = [...Array(isNoise ? TAKES : 1).keys()];
    const theirs = seeds.map(() => new SoundEffect(given).getRawBuffer().normalized);
    const ours = seeds.map((seed) => readFileSync(join(folder, `take${seed}`, `${name}.wav`)))
      .map((wav) => new Float32Array(new Uint8Array(wav.subarray(wav.indexOf("data") + 8)).buffer));
    assert.ok(Math.abs(ours[0].length - theirs[0].length) <= Math.max(3, theirs[0].length * 0.05), name);
    const [wanted, found] = [theirs, ours].map((takes) => total(takes.map((take) => octaves(take, 44100))));
    for (const [octave, energy] of wanted.entries()) {
      if (energy <= Math.max(...wanted) / 1000) continue;
      const error = Math.abs(10 * Math.log10(found[octave] / energy));
      assert.ok(error < 3, `${name}, octave ${octave}: ${error} dB`);
      worst[Number(isNoise)] = Math.max(worst[Number(isNoise)], error);
    }
  }
  t.diagnostic(`the worst octave of a tone is ${worst[0].toFixed(2)} dB off, and of noise ${worst[1].toFixed(2)}`);
});
