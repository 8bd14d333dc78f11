// Calls the program in a worker, so that no input can hold the page up.

/** @typedef {Omit<typeof import("./program.js"), "default">} Program */

/**
 * Gives a function that makes a call. A call that is still running is given up, and never settles.
 * @param {WebAssembly.Module} module
 */
export function caller(module) {
  /** @type {Worker | undefined} */
  let worker;
  let fit = false;
  /**
   * @template {keyof Program} Name
   * @param {Name} name
   * @param {Program[Name] extends (...values: infer Values) => unknown ? Values : never} values
   * @returns {Promise<Program[Name] extends (...values: never) => infer Result ? Result : never>}
   */
  return (name, ...values) => new Promise((resolve, reject) => {
    if (!worker || !fit) {
      worker?.terminate();
      worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      worker.postMessage(module);
    }
    fit = false;
    const asked = worker, { port1, port2 } = new MessageChannel();
    asked.onerror = () => reject("This browser cannot run the page's worker.");
    port1.onmessage = ({ data }) => {
      if (asked !== worker) return;
      fit = !data.crashed;
      if ("error" in data) reject(data.error);
      else resolve(data.result);
    };
    asked.postMessage({ name, values }, [port2]);
  });
}
