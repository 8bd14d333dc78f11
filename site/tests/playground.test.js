import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addEar, hear, sounding } from "./ear.js";
import { eventually, folder, picture, run, screenshot, visit } from "./rig.js";

const PLAYGROUND = "/tools/playground.html";

/** @param {import("playwright-core").Page} page */
function rendered(page) {
  return page.locator("output", { hasText: /^[\d.]+ s$/ }).waitFor();
}

/** @param {import("playwright-core").Page} page */
async function assertDownloadIsTheCommands(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  run("wiresynth", "render", "-e", await page.inputValue("textarea"), "--seconds", "60", "-o", "desktop.wav");
  assert.ok(readFileSync(await download.path()).equals(readFileSync(join(folder, "desktop.wav"))));
}

test("a patch is heard and drawn as it is typed, and its download is the command's", async (t) => {
  const page = await visit(t, PLAYGROUND, addEar);
  await rendered(page);
  const before = await picture(page);
  await page.click("textarea");
  await page.fill("textarea", "saw(110) * 0.4 + noise() * 0.1 >> lowpass(exp_sweep(4000, 200, 1), 3) >> decay(1.5) >> pan(0.3) >> echo(0.2, 0.4)");
  await eventually(() => sounding(page));
  assert.notEqual(await picture(page), before);
  await screenshot(page, "playground");
  await assertDownloadIsTheCommands(page);

  await page.fill("textarea", "sine(440)\n  >> lowpas(800, 1)");
  await page.getByRole("alert").getByText(/patch:2:6[^]*lowpass/).waitFor();
  assert.ok(await page.locator("#download").isDisabled());
  await screenshot(page, "playground-error");
});

test("each button makes a new sound, and each preset is the command's", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await rendered(page);
  const buttons = await page.locator("#kinds button, #mutate").all();
  assert.ok(buttons.length >= 8);
  for (const button of buttons) {
    const before = await page.inputValue("textarea");
    await button.click();
    await eventually(async () => await page.inputValue("textarea") !== before);
    await rendered(page);
    await assertDownloadIsTheCommands(page);
  }
  for (const name of (await page.locator("option").allTextContents()).slice(1)) {
    const before = await page.inputValue("textarea");
    await page.selectOption("select", name);
    await eventually(async () => await page.inputValue("textarea") !== before);
    await rendered(page);
    await assertDownloadIsTheCommands(page);
  }
});

test("a shared patch is text, waits to be played, and has the usual limits", async (t) => {
  const patch = "// </textarea><img src=x> 100% & #音 +\nsine(220) >> decay(0.25)";
  const page = await visit(t, PLAYGROUND);
  await rendered(page);
  await page.fill("textarea", patch);
  await page.getByText("0.250 s").waitFor();
  await page.click("#share");
  const opened = await visit(t, page.url(), addEar);
  await opened.getByText("0.250 s").waitFor();
  assert.equal(await opened.inputValue("textarea"), patch);
  assert.equal((await hear(opened)).state, undefined);

  const doubling = Array.from({ length: 60 }, (_, n) => `let a${n + 1} = a${n} + a${n};`).join("\n");
  for (const [patch, message] of /** @type {const} */ ([
    ["<img src=x>", /<img src=x>/],
    [`${"(".repeat(5000)}1${")".repeat(5000)}`, /deep/],
    [`let a0 = noise();\n${doubling}\na60`, /more than/],
  ])) {
    await opened.goto(`${PLAYGROUND}#${new URLSearchParams({ v: "1", patch })}`);
    await opened.getByRole("alert").getByText(message).waitFor();
    assert.equal(await opened.locator("img").count(), 0);
  }
});

test("a link that the release made opens whole", async (t) => {
  const link = readFileSync(new URL("data/link.txt", import.meta.url), "utf8").trim();
  const page = await visit(t, PLAYGROUND + link);
  await page.getByText("0.500 s").waitFor();
  assert.equal(await page.inputValue("textarea"), "// 100% & 音 +\nsine(220) * 0.5");
});
