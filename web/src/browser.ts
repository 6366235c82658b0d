import type { Answer } from "./core.js";
import { Engine } from "./engine.js";

export type { Engine };
export type * from "./types.js";

/** Starts an engine in a worker. */
export function createEngine(): Engine {
  return new Engine((receive, fail) => {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event: MessageEvent<Answer>) => receive(event.data);
    worker.onerror = () => fail(new Error("the engine's worker could not run"));
    return { send: (question) => worker.postMessage(question), close: () => worker.terminate() };
  });
}
