// Runs a game: its clock, its frames and its slow work.

import { acceptFiles } from "./files.js";
import { listen, watchPads } from "./input.js";
import { find, load, reason, showStatus } from "./load.js";
import init, { Page, prepareHost } from "./program.js";
import { offerRanking } from "./ranking.js";
import { connectSound } from "./sound.js";

/** The milliseconds between turns of slow work, and in each. */
const WORK_EVERY = 10, WORK_FOR = 5;

const module = await load();
if (module) await play(module).catch(fail);

/** @param {unknown} error */
function fail(error) {
  showStatus(`The game has stopped: ${reason(error)}. The console may say more.`);
}

/** @param {WebAssembly.Module} module */
async function play(module) {
  const program = await init({ module_or_path: module });
  prepareHost();
  offerRanking();
  program.main(0, 0);
  const page = Page.take();
  if (!page) throw new Error("it ended before it opened its window");
  document.title = page.title();

  // The game's clock stands still while the tab is hidden.
  let zero = performance.now();
  let hiddenAt = document.hidden ? zero : undefined;
  /** @param {number} stamp */
  const clock = (stamp) => (Math.min(stamp, hiddenAt ?? Infinity) - zero) / 1000;
  const ended = new AbortController();
  const { signal } = ended;
  const canvas = find("canvas", HTMLCanvasElement);
  const sendOrders = connectSound(page, module, clock, signal);
  listen(page, canvas, clock, signal);
  const readPads = watchPads(page);
  if (page.isPixelArt()) canvas.style.imageRendering = "pixelated";
  const inbox = page.inbox();
  // The game's first step must find the files of earlier visits, or it would take them for new.
  if (inbox !== undefined) await acceptFiles(page, inbox, clock, signal);
  document.addEventListener("visibilitychange", () => {
    const now = performance.now();
    if (document.hidden) {
      page.focusLost(clock(now));
      // It may be closing. The clock moves on by the few steps that a save takes.
      zero -= 1000 * (page.settle(clock(now)) - clock(now));
    } else if (document.hasFocus()) {
      page.focusGained(clock(now));
    }
    zero += now - (hiddenAt ?? now);
    hiddenAt = document.hidden ? now : undefined;
  }, { signal });

  /** @param {() => void} turn */
  const guarded = (turn) => {
    if (signal.aborted || document.hidden) return;
    try {
      turn();
      sendOrders();
    } catch (error) {
      ended.abort();
      fail(error);
    }
  };
  setInterval(() => guarded(() => {
    const until = performance.now() + WORK_FOR;
    while (page.work() && performance.now() < until);
  }), WORK_EVERY);
  requestAnimationFrame(function frame(stamp) {
    guarded(() => {
      readPads(clock(stamp));
      if (!page.advance(clock(stamp))) {
        ended.abort();
        return showStatus("The game has ended. Load the page again to play.");
      }
      // Before the drawing, which is the slow part.
      sendOrders();
      draw(page, canvas, program.memory, clock(stamp));
    });
    if (!signal.aborted) requestAnimationFrame(frame);
  });
}

/**
 * @param {Page} page
 * @param {HTMLCanvasElement} canvas
 * @param {WebAssembly.Memory} memory
 * @param {number} now
 */
function draw(page, canvas, memory, now) {
  const room = find("main", HTMLElement);
  const drawn = page.draw(now, room.clientWidth * devicePixelRatio, room.clientHeight * devicePixelRatio);
  if (!drawn) return;
  const [address, width, height, shown] = drawn;
  const [across, down] = page.size(), fit = shown / devicePixelRatio;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(canvas.style, { width: `${across * fit}px`, height: `${down * fit}px` });
  const pixels = new Uint8ClampedArray(memory.buffer, address, 4 * width * height);
  canvas.getContext("2d", { alpha: false })?.putImageData(new ImageData(pixels, width, height), 0, 0);
}
