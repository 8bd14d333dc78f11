import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { addEar, hear, sounding } from "./ear.js";
import { downloaded, drop, eventually, folder, picture, run, screenshot, visit, write } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

const PLAYGROUND = "/tools/playground.html";
const EDITOR = ".cm-content";

/** @param {Page} page */
function rendered(page) {
  return page.locator("#note", { hasText: /^[\d.]+ s / }).waitFor();
}

/**
 * Replaces the editor's text. In Firefox, `fill` would leave an empty line.
 * @param {Page} page
 * @param {string} patch
 */
async function enter(page, patch) {
  await page.locator(EDITOR).press("Control+a");
  await page.locator(EDITOR).evaluate((editor, patch) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    editor.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => patch } }));
  }, patch);
}

/**
 * Types over a field. In Firefox, `fill` would add to a number, and not count as a change.
 * @param {Page} page
 * @param {string} field
 * @param {string} value
 */
async function type(page, field, value) {
  await page.locator(field).press("Control+a");
  await page.keyboard.type(value);
}

/**
 * The whole text, of which the editor shows only the lines in view.
 * @param {Page} page
 */
async function text(page) {
  await page.locator("#note", { hasText: "Rendering" }).waitFor({ state: "detached" });
  return await page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("patch")) ?? "";
}

/**
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
async function change(page, act) {
  const before = await text(page);
  await act();
  await eventually(async () => await text(page) !== before);
  return text(page);
}

/** @param {Page} page */
async function assertDownloadIsTheCommands(page, flags = ["--seconds", "60"], format = "wav") {
  await page.selectOption("#type", format);
  const download = await downloaded(page, () => page.click("#download"));
  run("wiresynth", "render", "-e", await text(page), ...flags, "-o", `desktop.${format}`);
  assert.ok(download.equals(readFileSync(join(folder, `desktop.${format}`))));
}

test("a patch is heard and drawn as it is typed, and its download is the command's", async (t) => {
  const page = await visit(t, PLAYGROUND, addEar);
  await rendered(page);
  const before = await picture(page);
  await page.click(EDITOR);
  await enter(page, "let hz = 110;\nlet length = 1.5;\nsaw(hz) * 0.4 + noise() * 0.1 >> ladder(exp_sweep(4000, 200, 1), 0.7)\n  >> decay(length) >> pan(0.3) >> echo(0.2, 0.4)");
  await eventually(() => sounding(page));
  assert.notEqual(await picture(page), before);
  await screenshot(page, "playground");
  await assertDownloadIsTheCommands(page);
  await type(page, "#loop", "1");
  await type(page, "#lufs", "-18");
  await assertDownloadIsTheCommands(page, ["--loop", "1", "--lufs", "-18"], "flac");

  await enter(page, "// 🎵\nsine(440)\n  >> lowpas(800, 1)");
  assert.ok(await page.locator("#download").isDisabled());
  await page.getByRole("alert").getByText(/patch:3:6[^]*lowpass/).waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "lowpas");
  await screenshot(page, "playground-error");
});

test("each button makes a new sound, and each preset is the command's", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await rendered(page);
  const buttons = await page.locator("#kinds button, #mutate").all();
  assert.ok(buttons.length >= 8);
  for (const button of buttons) {
    await change(page, () => button.click());
    assert.equal(await page.inputValue("#presets"), "");
    await assertDownloadIsTheCommands(page);
  }
  // Some presets have no end.
  await type(page, "#seconds", "4");
  for (const name of (await page.locator("#presets option").allTextContents()).slice(1)) {
    await change(page, () => page.selectOption("#presets", name));
    assert.equal(await page.inputValue("#presets"), name);
    await assertDownloadIsTheCommands(page, ["--seconds", "4"]);
  }
});

test("no work is lost to a button, an undo, or leaving the page", async (t) => {
  const typed = "sine(333) * 0.3 >> decay(0.2) // mine";
  const page = await visit(t, PLAYGROUND);
  await rendered(page);
  await change(page, () => enter(page, typed));
  const mutated = await change(page, () => page.click("#mutate"));
  await change(page, () => page.selectOption("#presets", "coin"));
  assert.equal(await change(page, () => page.keyboard.press("Control+z")), mutated);
  assert.equal(await page.inputValue("#presets"), "");
  assert.equal(await change(page, () => page.click("#undo")), typed);
  assert.equal(await change(page, () => page.click("#redo")), mutated);

  await enter(page, "a broken draft(");
  await page.goto("/");
  await page.goto(PLAYGROUND);
  await page.getByRole("alert").getByText("a broken draft(").waitFor();
  const labels = await page.locator("#history option").allTextContents();
  const index = labels.findIndex((label) => label.endsWith(`Edited: ${typed}`));
  assert.equal(await change(page, () => page.selectOption("#history", { index })), typed);
});

test("the editor completes a wire, and a slider changes its own number", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await rendered(page);
  await enter(page, "let a = 100; let b = -0.5; sine(a) * b >> ");
  await page.locator(EDITOR).pressSequentially("deca");
  await page.getByRole("option", { name: /^decay/ }).waitFor();
  await screenshot(page, "playground-completion");
  await page.getByRole("option", { name: /^decay/ }).click();
  await page.keyboard.type("0.2");
  await rendered(page);
  await page.getByRole("slider", { name: "a" }).fill("-1");
  await page.getByRole("slider", { name: "b" }).fill("0.5");
  assert.equal(await text(page), "let a = 25; let b = -1; sine(a) * b >> decay(0.2)");
});

test("an endless tone waits for Play, Repeat repeats, and Stop always stops", async (t) => {
  const page = await visit(t, PLAYGROUND, addEar);
  await rendered(page);
  await page.click(EDITOR);
  await enter(page, "square(440)");
  await page.getByText(/clipping[^]*cut at 60 s/).waitFor();
  assert.equal((await hear(page)).state, undefined);

  await enter(page, "(sine(440) >> decay(50)) + (noise() >> decay(40)) >> reverb(9, 1, 0.5)");
  await page.click("#stop");
  await page.getByText("are cut off").waitFor();
  assert.equal((await hear(page)).state, undefined);

  await page.check("#repeat");
  await enter(page, "square(440) >> lasting(0.1)");
  await eventually(() => sounding(page));
  await sleep(1500);
  const peak = Math.max(...(await hear(page)).samples.slice(-4800));
  assert.ok(peak > 0.05 && peak < 0.6, `${peak}`);
  await page.click("#stop");
  await eventually(async () => !await sounding(page));
});

test("files are imported as the command imports them, and a patch uses one", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await rendered(page);
  const data = (/** @type {string} */ name) => new URL(`../../synth/tests/data/import/${name}`, import.meta.url).pathname;
  for (const file of ["tune.mid", "zap.json", "sine.sfs"].map(data)) {
    assert.equal(await change(page, () => page.setInputFiles("#file", file)), run("wiresynth", "import", file));
    await assertDownloadIsTheCommands(page);
  }
  await type(page, "#paste", `https://sfxr.me/#${readFileSync(data("coin.txt"), "utf8").trim()}`);
  assert.equal(await change(page, () => page.keyboard.press("Enter")), run("wiresynth", "import", data("coin.txt")));

  await enter(page, 'use "kit.wire"; tick');
  await page.getByRole("alert").getByText("given to Open").waitFor();
  await drop(page, write("kit.wire", "let tick = sine(900) >> decay(0.125);"));
  await page.getByText("0.125 s").waitFor();
});

test("a shared patch is text, waits to be played, and has the usual limits", async (t) => {
  const patch = "// </textarea><img src=x> 100% & #音 +\nsine(220) >> decay(0.25)";
  const page = await visit(t, PLAYGROUND);
  await rendered(page);
  await enter(page, patch);
  await page.getByText("0.250 s").waitFor();
  await page.click("#share");
  const opened = await visit(t, page.url(), addEar);
  await opened.getByText("0.250 s").waitFor();
  assert.equal(await text(opened), patch);
  assert.equal((await hear(opened)).state, undefined);

  const doubling = Array.from({ length: 60 }, (_, n) => `let a${n + 1} = a${n} + a${n};`).join("\n");
  for (const [patch, message] of /** @type {const} */ ([
    ["<img src=x>", /<img src=x>/],
    [`${"(".repeat(5000)}1${")".repeat(5000)}`, /deep/],
    [`let a0 = noise();\n${doubling}\na60`, /grows past/],
  ])) {
    await opened.goto(`${PLAYGROUND}#${new URLSearchParams({ v: "1", patch })}`);
    await opened.getByRole("alert").getByText(message).waitFor();
    assert.equal(await opened.locator("img[src]").count(), 0);
  }
});

test("a link that the release made opens whole", async (t) => {
  const link = readFileSync(new URL("data/link.txt", import.meta.url), "utf8").trim();
  const page = await visit(t, PLAYGROUND + link);
  await page.getByText("0.500 s").waitFor();
  assert.equal(await text(page), "// 100% & 音 +\nsine(220) * 0.5");
});
