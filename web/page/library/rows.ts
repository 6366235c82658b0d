// The library as a list, which follows the changes of every tab.

import { useEffect, useState } from "preact/hooks";
import { namesOf, resultText } from "../play/match.js";
import { countOf } from "../shared.js";
import { read, readEach } from "./database.js";
import { unstored, unstoredWith, watch } from "./kept.js";
import { isEntry, type Match, type Study, type Work } from "./work.js";

export interface Row {
  id: string;
  /** None if the entry cannot be read. */
  kind?: Work["kind"];
  createdAt: number;
  title: string;
  details: string[];
}

function describeMatch({ setup, moves, result }: Match) {
  const { black, white } = namesOf(setup);
  const details = [
    `${setup.size} × ${setup.size}`,
    countOf(moves.length, "move"),
    result ? resultText(result, setup.color) : "Unfinished",
  ];
  return { title: `${black} vs. ${white}`, details };
}

function describeStudy({ name, about, review, variations }: Study) {
  const { black, white, result, length } = about;
  const details = [
    black || white ? `${black || "Black"} vs. ${white || "White"}` : "",
    countOf(length, "move"),
    result,
    review?.complete ? "Reviewed" : `${Math.floor(100 * (review?.progress ?? 0))}% reviewed`,
    variations.length > 0 ? countOf(variations.length, "variation") : "",
  ];
  return { title: name, details: details.filter(Boolean) };
}

function rowOf(id: string, value: unknown): Row {
  if (!isEntry(value)) return { id, createdAt: 0, title: "An unreadable entry", details: [] };
  const { createdAt, work } = value;
  const description = work.kind === "game" ? describeMatch(work) : describeStudy(work);
  return { id, kind: work.kind, createdAt, ...description };
}

/** What this tab holds under an id, or else what is stored. */
export const valueOf = async (id: string) => unstoredWith(id)?.entry ?? (await read(id));

/** The newest first. None until they have been read. */
export function useRows(onError: (error: unknown) => void): Row[] | undefined {
  const [shown, setShown] = useState<Row[]>();
  useEffect(() => {
    const rows = new Map<string, Row>();
    const add = (id: string, value: unknown) => rows.set(id, rowOf(id, value));
    function show() {
      for (const { entry } of unstored) add(entry.id, entry);
      setShown([...rows.values()].sort((a, b) => b.createdAt - a.createdAt));
    }
    const listed = readEach(add).catch(onError).then(show);
    async function refresh(id: string) {
      await listed;
      const value = await valueOf(id).catch(() => {});
      if (value === undefined) rows.delete(id);
      else add(id, value);
      show();
    }
    return watch(({ id }) => void refresh(id));
  }, []);
  return shown;
}
