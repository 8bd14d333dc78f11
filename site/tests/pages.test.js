import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { folder, run, screenshot, site, visit } from "./rig.js";

test("each page is under 3 MB compressed", (t) => {
  for (const page of ["asteroids", "platformer", "rhythm", "tools", "checker"]) {
    const files = readdirSync(join(site, page)).filter((name) => !name.endsWith(".ts"));
    const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(site, page, name))).length, 0);
    t.diagnostic(`${page}: ${bytes} bytes`);
    assert.ok(bytes < 3e6, page);
  }
});

test("the front page leads to a game, which shows that it is loading", async (t) => {
  const page = await visit(t, "/");
  await screenshot(page, "front");
  const held = new Promise((hold) => page.route("**/*.wasm", hold));
  await page.getByRole("link", { name: "Asteroids" }).click();
  const request = await held;
  assert.ok(await page.locator("progress").isVisible());
  await request.continue();
  await page.locator("#status").waitFor({ state: "hidden" });
});

test("a browser without WebAssembly is told so", async (t) => {
  for (const path of ["/asteroids/", "/tools/playground.html"]) {
    const page = await visit(t, path, () => Reflect.deleteProperty(globalThis, "WebAssembly"));
    await page.getByText("This page needs WebAssembly").waitFor();
  }
});

const game = join(site, "../wasm32-unknown-unknown/release/demo-asteroids.wasm");

test("a page that cannot be written says why, and leaves nothing", () => {
  const fullDisk = 'trap "" XFSZ; ulimit -f 1; exec "$@"';
  const command = [join(site, "../debug/wirework-web"), game, "-o", "full"];
  const { status, stderr } = spawnSync("bash", ["-c", fullDisk, "-", ...command], { cwd: folder, encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stderr, /File too large/);
  assert.deepEqual(readdirSync(join(folder, "full")), []);
});

test("a caption stays text", async (t) => {
  const caption = "</span><img src=x> & \"so\" on";
  run("wirework-web", game, "-o", "page", "--caption", caption);
  const page = await visit(t, "/");
  await page.route("**/own/*", (route) => route.fulfill({ path: join(folder, "page", route.request().url().split("/own/")[1]) }));
  await page.goto("/own/index.html");
  await page.getByText("Press a key, click or tap for sound").waitFor();
  assert.equal(await page.locator("footer span").first().textContent(), caption);
});

test("every page links to the manual", async (t) => {
  const page = await visit(t, "/");
  for (const path of ["/", "/asteroids/", "/platformer/", "/rhythm/", "/tools/playground.html", "/checker/"]) {
    await page.goto(path);
    await page.getByRole("link", { name: /manual/i }).click();
    await page.waitForURL("**/manual/**");
    await page.getByRole("heading").first().waitFor();
  }
  await screenshot(page, "manual");
});

test("every link in the manual leads to a file, and to a heading in it", () => {
  const manual = join(site, "manual");
  for (const name of readdirSync(manual).filter((name) => name.endsWith(".html"))) {
    for (const [, path, anchor] of readFileSync(join(manual, name), "utf8").matchAll(/(?:href|src)="(?!\w+:|\.\.")([^"#]*)#?([^"]*)"/g)) {
      const target = readFileSync(join(manual, path || name), "utf8");
      assert.ok(!anchor || target.includes(`id="${anchor}"`), `${name} links to ${path}#${anchor}`);
    }
  }
});
