// What outlasts a reload. Each part is stored alone, with the version of its form.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Color, RecordInfo, Review, Rules, Vertex } from "../dist/browser.js";

const VERSION = 1;

export interface Setup {
  size: number;
  color: Color;
  handicap: number;
  komi: number;
  rules: Rules;
  /** Such as "15k", or "none" for full strength. */
  rank: string;
}

export interface Match {
  setup: Setup;
  moves: Vertex[];
  /** How many moves there were when play last went on after two passes. */
  resumedAt?: number;
  /** Once the player has changed the engine's proposal. */
  dead?: Vertex[];
  /** Such as "B+R", once the game is over. */
  result?: string;
}

export interface Study {
  name: string;
  /** The file, with one character for each byte. */
  file: string;
  record: RecordInfo;
  review?: Review;
  wasStopped: boolean;
  /** How many of the record's moves are on the board. */
  cursor: number;
  /** The player's own moves from there. */
  trial: Vertex[];
}

export const bytesOf = (file: string) => Uint8Array.from(file, (letter) => letter.charCodeAt(0));
export const fileOf = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

function load<Value>(key: string): Value | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? "{}") as {
      version?: number;
      value?: Value;
    };
    return stored.version === VERSION ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/** As useState. Nothing is stored until it changes, which spares what a later version wrote. */
export function useStored<Value>(name: string, initial: Value, onError: (message: string) => void) {
  const key = `hayago.${name}`;
  const [first] = useState(() => load<Value>(key) ?? initial);
  const [value, setValue] = useState(first);
  const [hasChanged, setHasChanged] = useState(false);
  useLayoutEffect(() => {
    if (value === first && !hasChanged) return;
    setHasChanged(true);
    try {
      localStorage.setItem(key, JSON.stringify({ version: VERSION, value }));
    } catch {
      onError(`The browser has no room to keep the ${name}, so a reload will lose it.`);
    }
  }, [value]);
  return [value, setValue] as const;
}
