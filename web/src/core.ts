// The worker's side: it hands each message to the WebAssembly, and returns the reply.

import instantiate, { type Module } from "./hayago.js";

export type Answer = { id: number; bytes: Uint8Array } | { id: number; crash: string };
export interface Question {
  id: number;
  bytes: Uint8Array;
}

async function load(packed: Promise<Blob>): Promise<Module> {
  const unpacked = (await packed).stream().pipeThrough(new DecompressionStream("gzip"));
  const wasmBinary = await new Response(unpacked).arrayBuffer();
  return instantiate({ wasmBinary, locateFile: (name) => name });
}

export function serve(packed: Promise<Blob>, send: (answer: Answer) => void) {
  const loading = load(packed);
  loading.catch(() => {}); // Each question is told of it.
  return ({ id, bytes }: Question): void => {
    loading
      .then((module) => {
        // The heap is looked up after each call, since a call may grow it.
        const room = module._hayago_room(bytes.length);
        module.HEAPU8.set(bytes, room);
        const size = module._hayago_call();
        const start = module._hayago_reply();
        send({ id, bytes: module.HEAPU8.slice(start, start + size) });
      })
      .catch((error: unknown) => send({ id, crash: `the engine failed: ${String(error)}` }));
  };
}
