import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { serve } from "./core.js";

const packed = readFile(new URL("./hayago.bin", import.meta.url)).then((file) => new Blob([file]));
parentPort?.on(
  "message",
  serve(packed, (reply) => parentPort?.postMessage(reply)),
);
