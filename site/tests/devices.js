// A pad and fingers, for a browser that has neither.

import { setTimeout as sleep } from "node:timers/promises";
import { inFirefox } from "./rig.js";

/** @typedef {import("playwright-core").Page} Page */

/** The buttons of the standard pad. */
export const PAD = { A: 0, B: 1, X: 2, Y: 3, LB: 4, RB: 5, LT: 6, RT: 7, START: 9, UP: 12, DOWN: 13, LEFT: 14, RIGHT: 15 };

/** Stands in for a pad, as a headless browser can have none. */
export function addPad() {
  const pad = { index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
  Object.assign(globalThis, { pad });
  Object.defineProperty(navigator, "getGamepads", { value: () => [null, pad] });
}

/**
 * Changes the pad, and waits for the game to see it.
 * @param {Page} page
 * @param {string} change
 */
export async function withPad(page, change) {
  await page.evaluate(`${change}; new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))`);
  await sleep(50);
}

/**
 * @param {Page} page
 * @param {number[]} buttons
 */
export async function pressPad(page, ...buttons) {
  for (const button of buttons) {
    for (const value of [1, 0]) await withPad(page, `pad.buttons[${button}].value = ${value}`);
  }
}

/**
 * Gives a function that sets where the fingers are on the game. A place is in the game's units, from
 * the left, and from the top or if negative from the foot. With none, all are lifted.
 * @param {Page} page
 * @param {number} width The game's.
 */
export async function fingersOn(page, width) {
  const session = inFirefox ? undefined : await page.context().newCDPSession(page);
  await session?.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
  /** @type {{ id: number, x: number, y: number }[]} */
  let down = [];
  return async (/** @type {number[][]} */ ...places) => {
    const box = await page.locator("canvas").boundingBox() ?? { x: 0, y: 0, width: 0, height: 0 };
    const scale = box.width / width;
    const touchPoints = places.map(([x, y], id) => ({ id, x: box.x + x * scale, y: box.y + y * scale + (y < 0 ? box.height : 0) }));
    await session?.send("Input.dispatchTouchEvent", { type: places.length ? "touchStart" : "touchEnd", touchPoints });
    // Playwright has no fingers in Firefox, so there the page is only sent their events.
    for (const { id, x, y } of session ? [] : places.length ? touchPoints.slice(down.length) : down) {
      const event = { pointerType: "touch", pointerId: id, clientX: x, clientY: y };
      await page.locator("canvas").dispatchEvent(places.length ? "pointerdown" : "pointerup", event);
    }
    down = touchPoints;
    await sleep(80);
  };
}

/**
 * Gives a function that holds fingers on the game for so long.
 * @param {Page} page
 * @param {number} width
 */
export async function tapsOn(page, width) {
  const fingers = await fingersOn(page, width);
  return async (/** @type {number[][]} */ places, milliseconds = 0) => {
    await fingers(...places);
    await sleep(milliseconds);
    await fingers();
  };
}
