// Takes the compiled program, and then answers calls to its functions.

import * as program from "./program.js";

addEventListener("message", ({ data, ports: [reply] }) => {
  if (data instanceof WebAssembly.Module) return void program.initSync({ module: data });
  try {
    reply.postMessage({ result: Reflect.get(program, data.name)(...data.values) });
  } catch (error) {
    // Our own errors are strings. Anything else leaves the program unfit to go on.
    reply.postMessage({ error: String(error), crashed: typeof error !== "string" });
  }
});
