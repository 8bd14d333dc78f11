import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { addEar, hear, sounding } from "./ear.js";
import { eventually, picture, screenshot, settled, visit } from "./rig.js";

/**
 * A headless tab is never hidden, so the page is only told that it is.
 * @param {import("playwright-core").Page} page
 * @param {boolean} value
 */
function hide(page, value) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, value);
}

test("keys change the picture, sound flows, and a hidden tab pauses", async (t) => {
  const page = await visit(t, "/asteroids/", addEar);
  await page.getByText("Press a key, click or tap for sound").waitFor();
  assert.equal((await hear(page)).state, undefined);
  await page.keyboard.press("Enter", { delay: 50 });
  await page.keyboard.down("ArrowLeft");
  await page.keyboard.down("ArrowUp");
  await eventually(async () => {
    await page.keyboard.press("Space", { delay: 50 });
    return sounding(page);
  });
  await screenshot(page, "asteroids");

  // Rocks drift on every screen but the pause.
  await page.keyboard.press("KeyP", { delay: 50 });
  const paused = await settled(page);
  await page.keyboard.press("KeyP", { delay: 50 });
  await eventually(async () => await picture(page) !== paused);

  await hide(page, true);
  await eventually(async () => (await hear(page)).state === "suspended");
  await sleep(500);
  await hide(page, false);
  await eventually(async () => (await hear(page)).state === "running");
  await settled(page);
});

test("without a worklet it says why it is silent, and plays on", async (t) => {
  const page = await visit(t, "/asteroids/", () => Reflect.deleteProperty(globalThis, "AudioWorkletNode"));
  await page.getByText("Press a key, click or tap for sound").waitFor();
  await page.keyboard.press("Enter");
  await page.getByText("There is no sound: this browser has no AudioWorklet").waitFor();
  const before = await picture(page);
  await eventually(async () => await picture(page) !== before);
});
