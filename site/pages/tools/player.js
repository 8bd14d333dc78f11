/** How much of a sound is played unasked after an edit, in seconds. */
const PREVIEW = 3;
/** The loudest that anything is played unasked, in LUFS. */
const COMFORTABLE = -18;
/** In seconds. */
const FADE = 0.02;

export class Player {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {{ source: AudioBufferSourceNode, volume: GainNode } | undefined} */
  #playing;

  /**
   * Plays a sound as it is.
   * @param {AudioBuffer} buffer
   * @param {boolean} loop
   */
  play(buffer, loop, gain = 1) {
    this.stop();
    const context = (this.#context ??= new AudioContext());
    const source = new AudioBufferSourceNode(context, { buffer, loop });
    const volume = new GainNode(context, { gain });
    source.connect(volume).connect(context.destination);
    source.start();
    this.#playing = { source, volume };
  }

  /**
   * Plays a sound that the user has not heard yet, no louder than is comfortable.
   * @param {AudioBuffer} buffer
   * @param {number | undefined} lufs
   * @param {"briefly" | "whole" | "repeating"} how
   */
  offer(buffer, lufs, how) {
    this.play(buffer, how === "repeating", Math.min(1, 10 ** ((COMFORTABLE - (lufs ?? COMFORTABLE)) / 20)));
    if (how === "briefly") this.#fadeOut(PREVIEW);
  }

  /** @param {boolean} loop */
  setLoop(loop) {
    if (this.#playing) this.#playing.source.loop = loop;
  }

  stop() {
    this.#fadeOut(0);
    this.#playing = undefined;
  }

  /** @param {number} wait */
  #fadeOut(wait) {
    if (!this.#playing) return;
    const { source, volume } = this.#playing, at = source.context.currentTime + wait;
    volume.gain.setTargetAtTime(0, at, FADE / 5);
    source.stop(at + FADE);
  }
}
