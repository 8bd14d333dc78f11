import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, run, screenshot, visit, write } from "./rig.js";

const CHECKER = "/checker/";

test("a game of Asteroids from the desktop has the same digest", async (t) => {
  const { digest } = JSON.parse(run("demo-asteroids", "simulate", "--seed", "3", "--seconds", "300", "--record", "run.replay", "--json"));
  const page = await visit(t, CHECKER);
  await page.setInputFiles("#replay", join(folder, "run.replay"));
  await page.getByText(new RegExp(`^Verified: Asteroids\\s36000 steps.*digest ${digest}$`)).waitFor();
  await screenshot(page, "verify");
  await page.setInputFiles("#replay", write("cut.replay", readFileSync(join(folder, "run.replay")).subarray(0, 500)));
  await page.getByText("Not verified: this replay is cut short").waitFor();
});

test("each of the platformer's levels from the desktop has the same digest", async (t) => {
  const page = await visit(t, CHECKER);
  for (const level of ["1", "2", "3"]) {
    const { digest } = JSON.parse(run("demo-platformer", "simulate", "--level", level, "--seconds", "60", "--record", `${level}.replay`, "--json"));
    await page.setInputFiles("#replay", join(folder, `${level}.replay`));
    await page.getByText(`Verified: Wick 7200 steps, finished, digest ${digest}`).waitFor();
  }
});

test("plays of lanes and of catch from the desktop have the same digests", async (t) => {
  const sliders = Array.from({ length: 40 }, (_, n) => `${40 + 7 * n},100,${1000 * (n + 1)},2,0,P|${150 + 5 * n}:180|${260 + 3 * n}:90,2,210`);
  const fruit = write("fruit.osu", [
    "osu file format v14", "[General]", "Mode: 2", "[Difficulty]", "CircleSize:4", "SliderMultiplier:2.4", "SliderTickRate:2",
    "[TimingPoints]", "0,400,4,1,0,100,1,0", "[HitObjects]", ...sliders,
  ].join("\n"));
  const lanes = write("lanes.toml", readFileSync(new URL("../../demo-rhythm/songs/undertow.toml", import.meta.url)));
  for (const chart of [lanes, fruit]) {
    const { digest } = JSON.parse(run("demo-rhythm", "autoplay", chart, "--error-ms", "60", "--miss-every", "17", "--record", "run.json", "--json"));
    const page = await visit(t, CHECKER);
    if (chart === fruit) await page.setInputFiles("#chart", chart);
    await page.setInputFiles("#replay", join(folder, "run.json"));
    await page.getByText(new RegExp(`^Verified: the rhythm game[^]*digest ${digest}$`)).waitFor();
  }
});

test("on a phone, each file is checked afresh, on the right chart, and in plain words", async (t) => {
  const page = await visit(t, CHECKER);
  await page.setViewportSize({ width: 390, height: 720 });
  const own = write("own.toml", 'title = "Own"\nbpm = 60\n[[charts]]\nlanes = 1\nnotes = [{ beat = 0, lane = 0 }]');
  const builtIn = write("built-in.toml", readFileSync(new URL("../../demo-rhythm/songs/undertow.toml", import.meta.url)));
  const file = join(folder, "same.json");
  /** @param {string} words */
  const says = async (words) => {
    await page.setInputFiles("#replay", file);
    await page.getByText(words).waitFor();
    assert.equal(await page.locator("#replay").inputValue(), "");
  };

  run("demo-rhythm", "autoplay", own, "--record", file);
  await says("choose that chart's file too");
  await page.setInputFiles("#chart", own);
  await page.getByText("Verified: the rhythm game, Own Cleared: score 1000000").waitFor();
  run("demo-rhythm", "autoplay", builtIn, "--miss-every", "1", "--record", file);
  await says("Verified: the rhythm game, Undertow [Easy] The player failed");
  await screenshot(page, "phone-checker");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
  write("same.json", readFileSync(file).subarray(0, 150));
  await says("this rhythm replay is cut short or damaged");
  write("same.json", "%PDF-1.4");
  await says("this file is not a replay");
});
