// The command's files, as ffmpeg and ffprobe read them.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, run } from "./rig.js";

const root = (/** @type {string} */ path) => new URL(`../../${path}`, import.meta.url).pathname;

/** @param {string} file */
function metered(file) {
  const { stderr } = spawnSync("ffmpeg", ["-nostats", "-i", file, "-af", "ebur128=peak=true", "-f", "null", "-"], { cwd: folder, encoding: "utf8" });
  const [, lufs, peak] = /Summary:[^]*I: +(\S+)[^]*Peak: +(\S+)/.exec(stderr) ?? assert.fail(stderr);
  return { lufs: Number(lufs), peak: Number(peak) };
}

/** @param {string} file */
function probed(file) {
  const { streams: [stream], format } = JSON.parse(execFileSync("ffprobe", ["-v", "error", "-of", "json", "-show_streams", "-show_format", file], { cwd: folder, encoding: "utf8" }));
  return { codec: stream.codec_name, frames: stream.duration_ts, tags: { ...format.tags, ...stream.tags } };
}

/** @param {string} file */
function decoded(file) {
  const bytes = execFileSync("ffmpeg", ["-v", "error", "-i", file, "-f", "f32le", "-"], { cwd: folder, maxBuffer: 1 << 27 });
  return new Float32Array(new Uint8Array(bytes).buffer);
}

test("FLAC holds the samples of the WAV, and the report is what ffmpeg measures", () => {
  for (const format of ["s16", "s24"]) {
    const [report] = ["wav", "flac"].map((type) => JSON.parse(run("wiresynth", "render", "gem", "--format", format, "--json", "-o", `gem.${type}`)));
    assert.deepEqual(decoded("gem.flac"), decoded("gem.wav"));
    const { lufs, peak } = metered("gem.flac");
    assert.ok(Math.abs(report.lufs - lufs) < 0.1 && Math.abs(report.true_peak_db - peak) < 0.1);
  }
  // These samples all fall halfway between the crests.
  const between = JSON.parse(run("wiresynth", "render", "-e", "0.1 + phase_mod(12000, 0.785398) * 0.4 >> fade_in(0.01) >> fade_out(99, 1)", "--seconds", "2", "--json", "-o", "a.wav"));
  assert.ok(Math.abs(between.dc - 0.1) < 0.001 && between.true_peak_db - 20 * Math.log10(between.peak) > 2);
});

test("a loop has its exact length and its loop points in each format", () => {
  for (const [type, codec] of [["wav", "pcm_s16le"], ["flac", "flac"], ["ogg", "vorbis"]]) {
    run("wiresynth", "render", "-e", "sine(220.3) * 0.5", "--loop", "1.5", "--rate", "44100", "-o", `loop.${type}`);
    const found = probed(`loop.${type}`), samples = decoded(`loop.${type}`);
    assert.deepEqual([found.codec, found.frames], [codec, 66150]);
    // The tone moves by up to 0.016 in a sample.
    if (samples.length === 66150) assert.ok(Math.abs(samples[0] - samples[66149]) < 0.03, type);
    else assert.equal(type, "ogg");
    if (type !== "wav") assert.deepEqual([found.tags.LOOPSTART, found.tags.LOOPLENGTH], ["0", "66150"]);
  }
  // ffprobe does not show this chunk. It has one loop, whose first and last frames are 44 and 48 bytes in.
  const wav = readFileSync(join(folder, "loop.wav")), chunk = wav.lastIndexOf("smpl") + 8;
  assert.deepEqual([28, 44, 48].map((at) => wav.readUInt32LE(chunk + at)), [1, 0, 66149]);
  assert.equal(wav.readUInt32LE(4), wav.length - 8);
});

test("a loudness is reached in each format, also where peaks must be limited", () => {
  for (const type of ["wav", "flac", "ogg"]) {
    const { files } = JSON.parse(run("wiresynth", "render", "blip", "hit", "pew", "gunshot", "--lufs", "-16", "--type", type, "--json", "-o", "loud"));
    assert.equal(files.length, 4);
    for (const { file } of files) {
      const { lufs, peak } = metered(file);
      assert.ok(Math.abs(lufs + 16) <= 0.1 && peak < -1, `${file}: ${lufs}, ${peak}`);
    }
  }
});

test("the cookbook's pack and theme are built from its manifest", () => {
  const { files } = JSON.parse(run("wiresynth", "build", root("synth/cookbook/sounds.toml"), "-o", "pack", "--json"));
  assert.equal(files.length, 15);
  for (const { file, lufs, dc, warnings } of files) {
    const found = metered(file);
    assert.ok(Math.abs(found.lufs - lufs) <= 0.1 && found.peak < -1 && Math.abs(dc) < 0.002, `${file}: ${found.lufs}`);
    assert.deepEqual(warnings, []);
  }
  assert.equal(probed("pack/theme.ogg").frames, 32 * 4 * 0.5 * 48000);
});

test("the platformer's sounds are those of its manifest", () => {
  cpSync(root("demo-platformer/assets/sounds"), join(folder, "wick"), { recursive: true });
  const { files, unchanged } = JSON.parse(run("wiresynth", "build", root("demo-platformer/sounds/sounds.toml"), "-o", "wick", "--json"));
  assert.deepEqual([files, unchanged.length], [[], 14]);
});
