// The built site on a loopback server, a browser, and the desktop's programs.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";
import sirv from "sirv";

/** @typedef {import("playwright-core").Page} Page */

const target = process.env.TARGET ?? assert.fail("run scripts/test-web");
export const site = join(target, "site");
export const folder = mkdtempSync(join(tmpdir(), "wirework-"));

const server = createServer(sirv(site)).listen(0, "127.0.0.1");
await once(server, "listening");
const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

/** `FIREFOX` names one to use in place of Chromium. Neither can reach beyond loopback. */
export const inFirefox = Boolean(process.env.FIREFOX);
const browser = inFirefox ? await firefox.launch({
  channel: "moz-firefox",
  executablePath: execFileSync("which", [process.env.FIREFOX ?? ""], { encoding: "utf8" }).trim(),
  firefoxUserPrefs: { "network.dns.disabled": true },
}) : await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
after(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

/**
 * Opens a page for one test, which fails if the console shows an error.
 * @param {import("node:test").TestContext} test
 * @param {string} path
 * @param {(() => void)[]} scripts What to run before the page's own.
 */
export async function visit(test, path, ...scripts) {
  const context = await browser.newContext({ baseURL: `http://127.0.0.1:${port}`, viewport: { width: 1000, height: 720 } });
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  for (const script of scripts) await page.addInitScript(script);
  await page.goto(path);
  return page;
}

/**
 * Gives the first truthy answer.
 * @template T
 * @param {() => Promise<T>} ask
 */
export async function eventually(ask) {
  for (const until = Date.now() + 90_000; Date.now() < until; await sleep(50)) {
    const answer = await ask();
    if (answer) return answer;
  }
  return assert.fail(`it never happened: ${ask}`);
}

/** @param {Page} page */
export function picture(page) {
  return page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
}

/**
 * Waits until the picture stands still, and gives it.
 * @param {Page} page
 */
export function settled(page) {
  return eventually(async () => {
    const before = await picture(page);
    await sleep(400);
    return before === await picture(page) ? before : undefined;
  });
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function screenshot(page, name) {
  return page.screenshot({ path: join(target, "screenshots", `${name}.png`) });
}

/**
 * Runs one of the desktop's programs in the test's folder, and gives what it printed.
 * @param {string} program
 * @param {string[]} values
 */
export function run(program, ...values) {
  return execFileSync(join(target, "debug", program), values, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/**
 * Writes a file in the test's folder, and gives its path.
 * @param {string} name
 * @param {string | Uint8Array} contents
 */
export function write(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/**
 * @param {Page} page
 * @param {string[]} keys
 */
export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key, { delay: 50 });
    await sleep(150);
  }
}

/**
 * Drops files on the page.
 * @param {Page} page
 * @param {string[]} paths
 */
export function drop(page, ...paths) {
  return page.evaluate(async (files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([await (await fetch(`data:;base64,${bytes}`)).blob()], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, paths.map((path) => [basename(path), readFileSync(path, "base64")]));
}

/**
 * The text of a file that a game has saved, straight from the browser's database.
 * @param {Page} page
 * @param {string} part A part of the file's path.
 * @returns {Promise<string | undefined>}
 */
export function stored(page, part) {
  return page.evaluate(async (part) => {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const answer = (request) => new Promise((got) => (request.onsuccess = () => got(request.result)));
    const database = await answer(indexedDB.open("wirework"));
    const saved = database.transaction("saved").objectStore("saved");
    const path = (await answer(saved.getAllKeys())).find((path) => String(path).includes(part));
    const bytes = path && await answer(saved.get(path));
    database.close();
    return bytes && new TextDecoder().decode(bytes);
  }, part);
}

/**
 * How many pixels have one colour.
 * @param {Page} page
 * @param {number} color As 0xRRGGBB.
 */
export function count(page, color) {
  return page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas, color) => {
    const view = new DataView(canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? new ArrayBuffer(0));
    return Array.from({ length: view.byteLength / 4 }).filter((_, n) => view.getUint32(4 * n) >>> 8 === color).length;
  }, color);
}

/**
 * The bytes of the file that something downloads.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 */
export async function downloaded(page, act) {
  if (!inFirefox) {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    return readFileSync(await download.path());
  }
  // Playwright is not told of Firefox's downloads, so the link is read as it is followed.
  await page.evaluate(() => {
    Reflect.set(globalThis, "followed", new Promise((got) => {
      HTMLAnchorElement.prototype.click = function () {
        got(fetch(this.href).then(async (response) => [...await response.bytes()]));
      };
    }));
  });
  await act();
  return Buffer.from(await page.evaluate(() => /** @type {Promise<number[]>} */ (Reflect.get(globalThis, "followed"))));
}
