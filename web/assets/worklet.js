// The audio thread. It runs a second copy of the program, for its sounds alone.

import "./text.js";
import { SoundRenderer, initSync, prepareHost } from "./program.js";

const QUANTUM = 128;
/** The calls between two readings of the playhead: about 10 ms. */
const READ_EVERY = 4;

registerProcessor("renderer", class extends AudioWorkletProcessor {
  calls = 0;
  began = 0;
  sides = [new Float32Array(), new Float32Array()];

  /** @param {{ processorOptions: WebAssembly.Module }} options */
  constructor({ processorOptions: module }) {
    super();
    const program = initSync({ module });
    prepareHost();
    program.main(0, 0);
    this.memory = program.memory;
    this.renderer = new SoundRenderer();
    this.port.onmessage = ({ data }) => this.renderer.obey(data);
    this.port.postMessage("ready");
  }

  /**
   * @param {Float32Array[][]} _
   * @param {Float32Array[][]} outputs
   */
  process(_, [output]) {
    if (this.calls === 0) this.began = currentTime;
    const address = this.renderer.fill();
    for (let side = 0; side < 2; side++) {
      // A view is emptied whenever the memory grows.
      if (this.sides[side].length === 0) {
        this.sides[side] = new Float32Array(this.memory.buffer, address + 4 * QUANTUM * side, QUANTUM);
      }
      output[side].set(this.sides[side]);
    }
    this.calls = (this.calls + 1) % READ_EVERY;
    const reading = this.calls === 0 && this.renderer.reading(this.began, true);
    if (reading) this.port.postMessage(reading);
    return true;
  }
});
