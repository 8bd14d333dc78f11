import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, run, screenshot, visit, write } from "./rig.js";

const CHECKER = "/checker/";

test("a game of Asteroids from the desktop has the same digest", async (t) => {
  const { digest } = JSON.parse(run("demo-asteroids", "simulate", "--seed", "3", "--seconds", "300", "--record", "run.replay", "--json"));
  const page = await visit(t, CHECKER);
  await page.setInputFiles("#replay", join(folder, "run.replay"));
  await page.getByText(new RegExp(`^Verified: 36000 steps.*digest ${digest}$`)).waitFor();
  await screenshot(page, "verify");
  await page.setInputFiles("#replay", write("cut.replay", readFileSync(join(folder, "run.replay")).subarray(0, 500)));
  await page.getByText("Not verified").waitFor();
});

test("each of the platformer's levels from the desktop has the same digest", async (t) => {
  const page = await visit(t, CHECKER);
  for (const level of ["1", "2", "3"]) {
    const { digest } = JSON.parse(run("demo-platformer", "simulate", "--level", level, "--seconds", "60", "--record", `${level}.replay`, "--json"));
    await page.setInputFiles("#replay", join(folder, `${level}.replay`));
    await page.getByText(`Verified: 7200 steps, finished, digest ${digest}`).waitFor();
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
    await page.getByText(new RegExp(`^Verified: .*digest ${digest}$`)).waitFor();
  }
});
