import { Worker } from "node:worker_threads";
import { Engine } from "./engine.js";

export type { Engine };
export type * from "./types.js";

/** Starts an engine in a worker. It keeps the process alive only while it has work. */
export function createEngine(): Engine {
  return new Engine((receive, fail) => {
    // Node's own flags, such as --input-type, are about the main script.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", receive).on("error", fail).unref();
    return {
      send: (question) => worker.postMessage(question),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      close: () => void worker.terminate(),
    };
  });
}
