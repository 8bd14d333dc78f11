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
  /** @type {Set<string>} The Ctrl and Alt keys that are down. */
  const modifiers = new Set();
  addEventListener("keydown", (event) => {
    // While one of the page's own controls has the focus, the keys are for that.
    if (event.target instanceof Element && event.target.closest("a, button, input")) {
      if (event.code === "Escape" && event.target instanceof HTMLElement) event.target.blur();
      return;
    }
    const at = clock(event.timeStamp);
    if (/^(Control|Alt)/.test(event.code)) modifiers.add(event.code);
    // A shortcut is left to the browser, unless the game binds the very keys that make it.
    const shortcut = event.metaKey || event.ctrlKey !== event.altKey;
    const isOurs = !event.metaKey && modifiers.size > 0 && [...modifiers].every((code) => page.uses(code));
    if (page.uses(event.code) && (!shortcut || isOurs)) event.preventDefault();
    if (!event.repeat) page.key(at, event.code, true);
    const typed = TYPED.get(event.key) ?? event.key;
    if ([...typed].length === 1 && !shortcut) page.typed(at, typed);
  }, options);
  addEventListener("keyup", (event) => {
    // Letting go of Alt would open the browser's menu.
    if (modifiers.delete(event.code) && page.uses(event.code)) event.preventDefault();
    page.key(clock(event.timeStamp), event.code, false);
  }, options);
  addEventListener("blur", (event) => {
    modifiers.clear();
    page.focusLost(clock(event.timeStamp));
  }, options);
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
  /** @type {Map<number, number[]>} */
  const resting = new Map();
  return (now) => {
    const pads = connectedPads();
    for (const index of resting.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      resting.delete(index);
      page.unplugged(now, index);
    }
    for (const pad of pads) {
      if (!resting.has(pad.index)) resting.set(pad.index, [...pad.axes]);
      const [buttons, axes] = inStandardOrder(pad, resting.get(pad.index) ?? []);
      if (buttons.some((value) => value > 0.5)) dispatchEvent(new Event("padheld"));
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
 * @param {readonly number[]} resting Its axes when it was first seen.
 */
function inStandardOrder({ mapping, buttons, axes }, resting) {
  const values = buttons.map((button) => button.value);
  if (mapping === "standard") return [values, axes.slice(0, 4)];
  if (axes.length !== 8) return [values, [...axes.slice(0, 2), 0, 0, ...crossOf(axes, resting)]];
  // Linux's order for an Xbox pad, whose triggers are axes from -1 to 1.
  const triggers = [axes[2], axes[5]].map((axis) => (axis + 1) / 2);
  const ordered = [...values.slice(0, 6), ...triggers, values[6], values[7], values[9], values[10]];
  return [ordered, [axes[0], axes[1], axes[3], axes[4], axes[6], axes[7]]];
}

/**
 * The cross of a pad whose layout is unknown, across and down.
 * @param {readonly number[]} axes
 * @param {readonly number[]} resting
 */
function crossOf(axes, resting) {
  // A hat is one axis, which goes round the eight ways from -1 to 1, and rests beyond them.
  const hat = axes[resting.findIndex((axis) => axis > 1)];
  if (hat !== undefined) {
    const angle = (Math.round((hat + 1) * 3.5) * Math.PI) / 4;
    return hat > 1 ? [] : [Math.sin(angle), -Math.cos(angle)];
  }
  // Otherwise it is the last two axes, unless they rest at one end, as triggers do.
  return axes.length >= 6 && resting.slice(-2).every((axis) => Math.abs(axis) < 0.5) ? axes.slice(-2) : [];
}
