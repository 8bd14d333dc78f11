// Passes keys and the pointer on, each at the time at which it happened.

/** The keys that are typed, though they have no letter. */
const TYPED = new Map([["Backspace", "\b"], ["Enter", "\r"], ["Tab", "\t"]]);
const PIXELS_PER_LINE = 40;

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

  /** @param {MouseEvent} event */
  const move = (event) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const scale = page.size()[0] / Math.max(width, 1);
    page.moved(clock(event.timeStamp), (event.clientX - left) * scale, (event.clientY - top) * scale);
  };
  addEventListener("pointermove", move, options);
  canvas.addEventListener("mousedown", (event) => {
    move(event);
    page.mouse(clock(event.timeStamp), event.button, true);
  }, options);
  addEventListener("mouseup", (event) => page.mouse(clock(event.timeStamp), event.button, false), options);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
  canvas.addEventListener("wheel", (event) => {
    const line = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? PIXELS_PER_LINE : 1;
    page.scrolled(clock(event.timeStamp), event.deltaX / line, -event.deltaY / line);
  }, options);
}
