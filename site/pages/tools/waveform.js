/**
 * Draws the least and the most of the samples in each column, a row for each channel.
 * @param {HTMLCanvasElement} canvas
 * @param {AudioBuffer | undefined} sound
 */
export function drawWaveform(canvas, sound) {
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, canvas.width, canvas.height);
  if (!pen || !sound) return;
  const half = canvas.height / sound.numberOfChannels / 2, stride = sound.length / canvas.width;
  pen.fillStyle = "#7cc7ff";
  for (let channel = 0; channel < sound.numberOfChannels; channel++) {
    const samples = sound.getChannelData(channel);
    for (let x = 0; x < canvas.width; x++) {
      let least = 1, most = -1;
      // With the next column's first sample, so that the line is unbroken.
      for (const sample of samples.subarray(x * stride, (x + 1) * stride + 1)) {
        least = Math.min(least, sample);
        most = Math.max(most, sample);
      }
      pen.fillRect(x, half * (2 * channel + 1 - most) - 1, 1, half * (most - least) + 2);
    }
  }
}
