// Asteroids and the rhythm game with no keyboard: by touch on a phone, and by a pad.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { PAD, addPad, pressPad, tapsOn, withPad } from "./devices.js";
import { count, downloaded, eventually, picture, run, screenshot, settled, stored, visit, write } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

const PHONE = { width: 390, height: 720 };
/** The gold of Asteroids' focused button, and the blue of the rhythm game's main one. */
const [GOLD, BLUE] = [0xffd35c, 0x4fd8ff];

/**
 * Chords 250 ms apart leave no moment out of a window, so a press hits however late it is.
 * @param {Page} page
 */
async function addSong(page) {
  const notes = Array.from({ length: 8 }, (_, beat) => `{ beat = ${beat}, lane = 0 }, { beat = ${beat}, lane = 3 }`);
  const chart = write("chords.toml", `title = "Chords"\nbpm = 240\noffset = 1\n[[charts]]\nlanes = 4\nnotes = [${notes}]`);
  await eventually(() => count(page, BLUE));
  await page.locator("#picker input").setInputFiles(chart);
  await page.getByText("Added 1 file").waitFor();
  await settled(page);
  return chart;
}

/**
 * Does something until a play is saved, and checks that it hit notes in the outer lanes.
 * @param {Page} page
 * @param {() => Promise<void>} strike
 */
async function playChords(page, strike) {
  const replay = await eventually(() => strike().then(() => stored(page, "replays/")));
  /** @type {{ presses: [number, number, boolean][], result: { score: number } }} */
  const { presses, result } = JSON.parse(replay);
  assert.deepEqual([...new Set(presses.map(([, lane]) => lane))].sort(), [0, 3]);
  assert.ok(result.score > 0);
  await sleep(2200);
  return replay;
}

test("the rhythm game is played by touch alone, and its replay is exported", async (t) => {
  const page = await visit(t, "/rhythm/");
  await page.setViewportSize(PHONE);
  const [touch, chart] = [await tapsOn(page, 400), await addSong(page)];
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box && box.width > 385 && box.height > 640);
  await screenshot(page, "phone-rhythm-list");
  await touch([[70, -30]]);
  const replay = await playChords(page, () => touch([[50, 400], [350, 400]]));
  await screenshot(page, "phone-rhythm-results");

  // Back, More, the plays, and Export.
  for (const place of [[50, -30], [200, -30], [200, 195]]) await touch([place]);
  const exported = await downloaded(page, () => touch([[150, -30]]));
  assert.equal(exported.toString(), replay);
  run("demo-rhythm", "verify", write("exported.json", exported), "--chart-file", chart);
  await screenshot(page, "phone-rhythm-replays");

  for (const place of [[350, -30], [330, -30], [375, 87]]) await touch([place]);
  await eventually(async () => (await stored(page, "settings.json"))?.includes('"scroll_speed_percent": 110'));
  await screenshot(page, "phone-rhythm-settings");
});

test("the rhythm game is played by a pad alone", async (t) => {
  const page = await visit(t, "/rhythm/", addPad);
  await addSong(page);
  await pressPad(page, PAD.A);
  await playChords(page, () => pressPad(page, PAD.LT, PAD.RT));
  await screenshot(page, "pad-rhythm-results");
  await pressPad(page, PAD.A, PAD.START, PAD.LEFT);
  await eventually(async () => (await stored(page, "settings.json"))?.includes('"scroll_speed_percent": 90'));
});

/**
 * Flies until the game is over and its score is saved.
 * @param {Page} page
 * @param {() => Promise<void>} fly
 */
async function playAsteroids(page, fly) {
  const scores = await eventually(() => fly().then(() => stored(page, "asteroids-scores.json")));
  assert.ok(JSON.parse(scores).scores[0].score > 0);
}

test("Asteroids is played by touch alone", async (t) => {
  const page = await visit(t, "/asteroids/");
  await page.setViewportSize(PHONE);
  const touch = await tapsOn(page, 800);
  await eventually(async () => await count(page, GOLD) && Number((await page.locator("canvas").boundingBox())?.height) > 640);
  await screenshot(page, "phone-asteroids-title");
  await touch([[400, 290]]);
  await touch([[400, 65]]);
  const paused = await settled(page);
  await screenshot(page, "phone-asteroids-paused");
  await touch([[400, 930]]);
  await eventually(async () => await picture(page) !== paused);
  await screenshot(page, "phone-asteroids");
  await playAsteroids(page, () => touch([[100, -135], [510, -135], [700, -135]], 150).then(() => touch([[510, -135]], 700)));
  await sleep(1200);
  await screenshot(page, "phone-asteroids-over");
});

test("Asteroids is played by a pad alone", async (t) => {
  const page = await visit(t, "/asteroids/", addPad);
  await eventually(() => count(page, GOLD));
  await pressPad(page, PAD.A, PAD.START);
  await settled(page);
  await screenshot(page, "pad-asteroids-paused");
  await pressPad(page, PAD.DOWN, PAD.A);
  await withPad(page, `pad.axes[0] = 0.3; pad.buttons[${PAD.RT}].value = 1`);
  await playAsteroids(page, () => pressPad(page, PAD.A).then(() => sleep(500)));
});

test("the browser keeps F5 and Tab, and a control that has the focus takes the keys", async (t) => {
  const page = await visit(t, "/rhythm/");
  await eventually(() => count(page, BLUE));
  for (const code of ["F5", "F6", "Tab"]) {
    assert.ok(await page.evaluate((code) => dispatchEvent(new KeyboardEvent("keydown", { code, key: code, cancelable: true })), code));
  }
  const list = await settled(page);
  assert.equal(await stored(page, "settings.json"), undefined);
  for (const key of ["Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key, { delay: 50 });
  assert.equal(await settled(page), list);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "The rhythm game" }).waitFor();
});

test("a chord with Ctrl or Alt is the game's only if it binds both keys", async (t) => {
  for (const [path, key, isKept] of /** @type {const} */ ([["/rhythm/", "KeyD", true], ["/asteroids/", "KeyD", false], ["/rhythm/", "F5", false]])) {
    const page = await visit(t, path);
    await page.getByText("for sound").waitFor();
    for (const [modifier, flag] of [["ControlLeft", "ctrlKey"], ["AltLeft", "altKey"]]) {
      const prevented = await page.evaluate(([modifier, flag, key]) => {
        const send = (/** @type {string} */ type, /** @type {string} */ code) => dispatchEvent(new KeyboardEvent(type, { code, [flag]: true, cancelable: true }));
        return ![send("keydown", modifier), send("keydown", key), send("keyup", key), send("keyup", modifier)][1];
      }, [modifier, flag, key]);
      assert.equal(prevented, isKept, `${modifier} ${key} in ${path}`);
    }
    await page.close();
  }
});
