import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { eventually, folder, picture, press, run, screenshot, settled, site, stored, visit, write } from "./rig.js";

mkdirSync(join(folder, "songs"));
const notes = [0, 1, 2, 3].map((beat) => `{ beat = ${beat}, lane = 0 }`);
write("songs/drill.toml", `title = "Drill"\nbpm = 120\n[[charts]]\nlanes = 4\nnotes = [${notes}]`);

const flags = ["serve", "--listen=127.0.0.1:0", "--allow-autoplay", "--songs=songs", `--site=${site}`];
const server = spawn(join(site, "../debug/wirework-ranking"), flags, { cwd: folder });
after(() => server.kill());
const [listening] = await once(createInterface(server.stderr), "line");
const address = listening.replace("Listening on ", "");

/**
 * @param {string} path
 * @param {RequestInit} [request]
 * @returns {Promise<any>}
 */
async function ask(path, request) {
  return (await fetch(`${address}/api/${path}`, request)).json();
}

const NAME = "<img src=x onerror=alert(1)>";
const { token } = await ask("players", { method: "POST", body: JSON.stringify({ name: NAME }) });

/**
 * Has one of the desktop's programs record a run, and sends that.
 * @param {string} command
 */
function rank(command) {
  const [program, ...values] = command.split(" ");
  run(program, ...values, "--record", "run.json");
  const body = readFileSync(join(folder, "run.json"));
  return ask("scores", { method: "POST", headers: { authorization: `Bearer ${token}` }, body });
}

for (const [game, command, title] of [
  ["asteroids", "demo-asteroids simulate --seed 3 --seconds 30", "Asteroids"],
  ["platformer", "demo-platformer simulate --level 2 --seconds 60", "Wick 2"],
  ["rhythm", "demo-rhythm autoplay songs/drill.toml", "Drill"],
]) {
  test(`a board's page leads to a replay, which ${game} fetches and plays`, async (t) => {
    const { id } = await rank(command);
    const page = await visit(t, address);
    await page.getByRole("link", { name: title }).click();
    await page.getByRole("link", { name: NAME }).click();
    await page.getByRole("heading", { name: NAME }).waitFor();
    const fetched = page.waitForResponse(`**/api/replays/${id}`);
    await page.getByRole("row", { name: title }).getByRole("link", { name: "Watch" }).click();
    assert.equal((await fetched).status(), 200);
    const canvas = page.frameLocator("iframe").locator("canvas");
    const shown = () => canvas.evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
    await page.waitForTimeout(3000);
    const before = await shown();
    await eventually(async () => await shown() !== before);
    await screenshot(page, `ranking-${game}`);
  });
}

test("a play on another site's page is kept until it has a name, and is then ranked", async (t) => {
  const page = await visit(t, `/rhythm/?server=${address}`);
  await page.getByText("Drop files here").waitFor();
  await page.locator("#picker input").setInputFiles(join(folder, "songs/drill.toml"));
  await page.getByText("Added 1 file").waitFor();
  const list = await settled(page);
  await press(page, "Enter");
  await eventually(async () => await picture(page) !== list);
  await eventually(async () => (await stored(page, "ranking.json"))?.match(/"waiting": \[\s+"/));

  await page.getByLabel("Your name in the ranking").pressSequentially("Zoë D");
  await page.keyboard.press("Enter");
  const { boards } = await ask("boards");
  const { board } = boards.find((/** @type {{ title: string }} */ board) => board.title.startsWith("Drill"));
  const entry = await eventually(async () => (await ask(`boards/${board}?limit=1&around=Zoë D`)).entries[0]);
  assert.deepEqual([entry.name, entry.score], ["Zoë D", 0]);
  await eventually(async () => (await stored(page, "ranking.json"))?.includes('"waiting": []'));
  await press(page, "ArrowUp");
  await settled(page);
  await screenshot(page, "ranking-list");
});
