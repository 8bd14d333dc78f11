// What a page keeps, and what it says when it cannot.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addEar, sounding } from "./ear.js";
import { drop, eventually, inFirefox, folder, picture, press, run, screenshot, settled, stored, visit, write } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
async function ready(page) {
  await page.getByText("Drop files here").waitFor();
  await settled(page);
}

/**
 * It waits for the screen, since a stalled page would give the next key to the song list.
 * @param {Page} page
 */
async function openSettings(page) {
  const list = await picture(page);
  await press(page, "F1");
  await eventually(async () => await picture(page) !== list);
}

/** @param {Page} page */
async function scrollSpeed(page) {
  return JSON.parse(await stored(page, "settings") ?? "{}").dials?.scroll_speed_percent;
}

test("an archive that was added is there after a reload, until it is removed", async (t) => {
  write("song.sm", "#TITLE:夜の曲 밤 Night;#MUSIC:song.wav;#BPMS:0=60;#NOTES:dance-single::Hard:1::1000;");
  run("wiresynth", "render", "-e", "sine(440) * 0.5", "--seconds", "70", "-o", "song.wav");
  // Stored as it is, so that it is over local storage's 5 MB.
  execFileSync("zip", ["-q0", "pack.zip", "song.sm", "song.wav"], { cwd: folder });
  const page = await visit(t, "/rhythm/", addEar);
  await ready(page);
  const without = await picture(page);
  await drop(page, join(folder, "pack.zip"));
  await page.getByText("Added 1 file.").waitFor();

  await page.reload();
  await ready(page);
  assert.notEqual(await picture(page), without);
  await press(page, ..."zzz");
  await eventually(async () => !await sounding(page));
  await press(page, "Escape", "ArrowUp");
  await eventually(() => sounding(page));
  await screenshot(page, "rhythm-archive");

  page.once("dialog", (dialog) => dialog.accept());
  await Promise.all([page.waitForEvent("load"), page.click("#forget")]);
  await ready(page);
  assert.equal(await picture(page), without);
});

test("what the release kept in local storage is opened, and moves to the database", async (t) => {
  const file = readFileSync(new URL("../../demo-rhythm/tests/data/settings.json", import.meta.url), "latin1");
  const page = await visit(t, "/");
  await page.evaluate((file) => localStorage.setItem("/config/wirework/rhythm-settings.json", file), file);
  await page.goto("/rhythm/");
  await ready(page);
  assert.equal(await stored(page, "settings"), file);
  await openSettings(page);
  await press(page, "ArrowRight");
  await eventually(async () => await scrollSpeed(page) === 160);
});

test("two tabs lose none of each other's changes, even as one closes", async (t) => {
  const first = await visit(t, "/rhythm/");
  await ready(first);
  const second = await first.context().newPage();
  await second.goto("/rhythm/");
  await ready(second);
  await openSettings(first);
  await press(first, "ArrowRight");
  await eventually(async () => await scrollSpeed(first) === 110);

  await openSettings(second);
  await press(second, "ArrowDown");
  await settled(second);
  // No frame comes between the key and the end of the page.
  await second.evaluate(() => addEventListener("pagehide", () => {
    dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowRight" }));
  }, { capture: true }));
  await second.goto("/");
  await eventually(async () => (await stored(first, "settings"))?.includes('"scroll_upward": 1'));
  assert.equal(await scrollSpeed(first), 110);
});

test("a full disk says so, keeps what was saved, and saves the rest later", { skip: inFirefox && "only Chromium can be given a quota" }, async (t) => {
  const page = await visit(t, "/rhythm/");
  const tools = await page.context().newCDPSession(page);
  const origin = new URL(page.url()).origin;
  await ready(page);
  await openSettings(page);
  await press(page, "ArrowRight");
  await eventually(async () => await scrollSpeed(page) === 110);

  await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  // For a while, the browser goes by what it last knew of the space.
  await eventually(async () => {
    await press(page, "ArrowRight", "ArrowLeft");
    return page.getByRole("alert").getByText("is full").isVisible();
  });
  assert.ok([110, 120].includes(await scrollSpeed(page)));

  await tools.send("Storage.overrideQuotaForOrigin", { origin });
  await press(page, "ArrowLeft");
  await eventually(async () => await scrollSpeed(page) === 100);
  await page.getByText("is full").waitFor({ state: "hidden" });
});
