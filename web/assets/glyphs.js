// Letters that the program's own font lacks, from the browser's fonts.

/**
 * How much of each pixel a letter covers, in a square. Its baseline is three quarters down.
 * @param {string} letter
 * @param {number} em The font's size, in pixels.
 * @param {number} side
 */
export function glyph(letter, em, side) {
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  if (!context) return undefined;
  Object.assign(context, { font: `${em}px sans-serif`, textAlign: "center" });
  context.fillText(letter, side / 2, side * 0.75);
  const { data } = context.getImageData(0, 0, side, side);
  return Uint8Array.from({ length: side * side }, (_, pixel) => data[4 * pixel + 3]);
}
