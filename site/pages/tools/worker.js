// Takes the compiled program, and then answers calls to its functions.

import * as program from "./program.js";

addEventListener("message", ({ data, ports: [reply] }) => {
  if (data instanceof WebAssembly.Module) return void program.initSync({ module: data });
  try {
    const result = Reflect.get(program, data.name)(...data.values);
    // A struct lies in the program's memory, so its fields are copied out.
    reply.postMessage({ result: result?.toJSON?.() ?? result });
    result?.free?.();
  } catch (error) {
    // Our own errors are strings. Anything else leaves the program unfit to go on.
    reply.postMessage({ error: String(error), crashed: typeof error !== "string" });
  }
});
