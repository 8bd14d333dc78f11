import assert from "node:assert/strict";
import { test } from "node:test";
import { addPad, fingersOn, pressPad as press, withPad } from "./devices.js";
import { count, eventually, picture, screenshot, settled, stored, visit } from "./rig.js";

const [SOUTH, DOWN] = [0, 13];

const [TITLE_GOLD, COIN_YELLOW, GRASS] = [0xffc850, 0xffe05c, 0x7fd45a];

test("a pad works the menus and the hero, and unplugging it pauses", async (t) => {
  const page = await visit(t, "/platformer/", addPad);
  await eventually(() => count(page, TITLE_GOLD));
  assert.equal((await page.locator("canvas").boundingBox())?.width, 2 * 384);
  await press(page, DOWN, DOWN, SOUTH);
  await withPad(page, "pad.axes[0] = -1");
  await eventually(async () => /"music": 0\.0/.test(await stored(page, "wick/progress.json") ?? ""));
  await withPad(page, "pad.axes[0] = 0");
  await press(page, 1, SOUTH);
  await eventually(() => count(page, GRASS));
  await withPad(page, "pad.axes[0] = 1");
  // Running on takes the first coins, which are all that is yellow but for a few pixels.
  await eventually(async () => await count(page, COIN_YELLOW) < 400);
  await withPad(page, "pad.connected = false");
  await settled(page);
  await screenshot(page, "platformer-pad");
});

test("a pad with a hat, in no standard layout, holds nothing until it is pushed", async (t) => {
  const withHat = () => Object.assign(Reflect.get(globalThis, "pad"), { mapping: "", axes: [0, 0, -1, 0, 0, -1, 0, 0, 0, 9 / 7] });
  const page = await visit(t, "/platformer/", addPad, withHat);
  await eventually(() => count(page, TITLE_GOLD));
  // Up, to Options; and there Left.
  for (const change of ["axes[9] = -1", "axes[9] = 9 / 7", "buttons[0].value = 1", "axes[9] = 5 / 7"]) await withPad(page, `pad.${change}`);
  await eventually(async () => /"music": 0\.0/.test(await stored(page, "wick/progress.json") ?? ""));
});

test("fingers work the menus and the controls on the screen", async (t) => {
  const page = await visit(t, "/platformer/");
  await eventually(() => count(page, TITLE_GOLD));
  const touch = await fingersOn(page, 384);
  await touch([192, 120]);
  await touch();
  await eventually(() => count(page, GRASS));
  await touch([74, 190]);
  await eventually(async () => await count(page, COIN_YELLOW) < 400);
  await touch([74, 190], [350, 185]);
  await screenshot(page, "platformer-touch");
  await touch();
  await touch([368, 34]);
  await touch();
  const paused = await settled(page);
  await touch([192, 104]);
  await touch();
  await eventually(async () => await picture(page) !== paused);
});
