// Passes keys, the pointer, fingers and pads on, each at the time at which it happened.

/** The keys that are typed, though they have no letter. */
const TYPED = new Map([["Backspace", "\b"], ["Enter", "\r"], ["Tab", "\t"]]);
const PIXELS_PER_LINE = 40;
const TOUCH_PHASES = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]);

/**
 * @param {import("./program.js").Page} page
 * @param {HTMLCanvasElement} canvas
 * @param {(stamp: number) => number} clock
 * @param {AbortSignal} signal
 */
export function listen(page, canvas, clock, signal) {
  const options = { signal, passive: false };
  addEventListener("keydown", (event) => {
    const at = clock(event.timeStamp);
    // A shortcut is left to the browser, and so is any key that the game has no use for.
    const shortcut = event.metaKey || event.ctrlKey !== event.altKey;
    if (page.uses(event.code) && !shortcut) event.preventDefault();
    if (!event.repeat) page.key(at, event.code, true);
    const typed = TYPED.get(event.key) ?? event.key;
    if ([...typed].length === 1 && !shortcut) page.typed(at, typed);
  }, options);
  addEventListener("keyup", (event) => page.key(clock(event.timeStamp), event.code, false), options);
  addEventListener("blur", (event) => page.focusLost(clock(event.timeStamp)), options);
  addEventListener("focus", (event) => page.focusGained(clock(event.timeStamp)), options);

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  const place = (event) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const scale = page.size()[0] / Math.max(width, 1);
    return [(event.clientX - left) * scale, (event.clientY - top) * scale];
  };
  canvas.style.touchAction = "none";
  for (const [phase, name] of TOUCH_PHASES.entries()) {
    canvas.addEventListener(name, (event) => {
      if (event.pointerType !== "touch") return;
      // Or the browser would follow a tap with a click.
      event.preventDefault();
      page.touched(clock(event.timeStamp), event.pointerId, phase, ...place(event));
    }, options);
  }
  addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") page.moved(clock(event.timeStamp), ...place(event));
  }, options);
  canvas.addEventListener("mousedown", (event) => {
    page.moved(clock(event.timeStamp), ...place(event));
    page.mouse(clock(event.timeStamp), event.button, true);
  }, options);
  addEventListener("mouseup", (event) => page.mouse(clock(event.timeStamp), event.button, false), options);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  canvas.addEventListener("wheel", (event) => {
    const line = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_PER_LINE : 1;
    page.scrolled(clock(event.timeStamp), event.deltaX / line, -event.deltaY / line);
  }, options);
}

/**
 * A browser has no events for a pad's buttons, so this gives a function to call on each frame.
 * @param {import("./program.js").Page} page
 * @returns {(now: number) => void}
 */
export function watchPads(page) {
  /** @type {number[]} */
  let known = [];
  return (now) => {
    const pads = connectedPads();
    for (const index of known) {
      if (!pads.some((pad) => pad.index === index)) page.unplugged(now, index);
    }
    known = pads.map((pad) => pad.index);
    for (const pad of pads) {
      const [buttons, axes] = inStandardOrder(pad);
      page.pad(now, pad.index, new Float32Array(buttons), new Float32Array(axes));
    }
  };
}

function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    // A page in a frame, or one that is not secure, may be refused them.
    return [];
  }
}

/**
 * A pad's buttons, and the axes of its two sticks and its cross.
 * @param {Gamepad} pad
 */
function inStandardOrder({ mapping, buttons, axes }) {
  const values = buttons.map((button) => button.value);
  if (mapping === "standard") return [values, axes.slice(0, 4)];
  // Another has its cross as its last two axes, if it has more than the sticks'.
  const cross = axes.length >= 6 ? axes.slice(-2) : [];
  if (axes.length !== 8) return [values, [...axes.slice(0, 4), ...cross]];
  // Linux's order for an Xbox pad, whose triggers are axes from -1 to 1.
  const triggers = [axes[2], axes[5]].map((axis) => (axis + 1) / 2);
  const ordered = [...values.slice(0, 6), ...triggers, values[6], values[7], values[9], values[10]];
  return [ordered, [axes[0], axes[1], axes[3], axes[4], ...cross]];
}
