// What Emscripten makes of engine/exports.cpp.

export interface Module {
  HEAPU8: Uint8Array;
  _hayago_room(size: number): number;
  _hayago_call(): number;
  _hayago_reply(): number;
}

export default function instantiate(options: {
  wasmBinary: ArrayBuffer;
  locateFile(name: string): string;
}): Promise<Module>;
