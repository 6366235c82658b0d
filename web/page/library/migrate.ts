// Before the library, the page held one game and one review in localStorage.

import * as v from "valibot";
import { studyId, studyOf, withFurtherReview, withVariation } from "../review/study.js";
import { engine } from "../shared.js";
import { keep, type Kept } from "./kept.js";
import { readLocal } from "./place.js";
import { idOf, MATCH, STUDY, VERTICES, type Match, type Study, type Work } from "./work.js";

const OLD_MATCH = v.object({
  ...v.pick(MATCH, ["setup", "moves", "resumedAt", "result"]).entries,
  dead: v.optional(VERTICES),
});
const OLD_STUDY = v.object({
  ...v.pick(STUDY, ["name", "review", "wasStopped", "cursor", "trial"]).entries,
  /** With one character for each byte. */
  file: v.string(),
});
const OLD_TAB = v.picklist(["play", "review"]);

function parse<Value>(schema: v.GenericSchema<Value>, text: string): Value {
  return v.parse(v.object({ version: v.literal(1), value: schema }), JSON.parse(text)).value;
}

function matchIn(text: string): [Match, string] {
  const { dead, ...rest } = parse(OLD_MATCH, text);
  return [{ kind: "game", ...rest, markings: dead ? [dead] : [] }, idOf(text)];
}

async function studyIn(text: string): Promise<[Study, string]> {
  const { name, file, review, ...view } = parse(OLD_STUDY, text);
  const bytes = Uint8Array.from(file, (letter) => letter.charCodeAt(0));
  let study: Study = { ...studyOf(name, bytes, await engine.open(bytes)), ...view };
  study = withFurtherReview(study, { review, isFilesOwn: false });
  study = withVariation(study, { afterMove: view.cursor, moves: view.trial });
  return [study, studyId(study)];
}

export interface Migrated {
  match?: Kept<Match>;
  study?: Kept<Study>;
  tab?: "play" | "review";
  /** The keys that cannot be read. They are left as they are. */
  unreadable: string[];
}

/**
 * A key is removed only once its work is on disk. Ids come from the contents, so neither a second
 * try nor a second tab stores anything twice.
 */
export async function migrate(): Promise<Migrated> {
  const unreadable: string[] = [];
  async function move<Kind extends Work>(
    key: string,
    convert: (text: string) => [Kind, string] | Promise<[Kind, string]>,
  ) {
    const text = readLocal(key);
    if (text === null) return undefined;
    // A tab of the old page may have written something newer meanwhile.
    const remove = () => void (readLocal(key) === text && localStorage.removeItem(key));
    try {
      return await keep(...(await convert(text)), remove);
    } catch {
      unreadable.push(key);
    }
  }
  const match = await move("hayago.game", matchIn);
  const study = await move("hayago.review", studyIn);
  return { match, study, tab: takeTab(), unreadable };
}

function takeTab() {
  try {
    const tab = parse(OLD_TAB, readLocal("hayago.tab") ?? "");
    localStorage.removeItem("hayago.tab");
    return tab;
  } catch {
    return undefined;
  }
}
