// Two tabs may change one entry. Neither's work may go.

import { withFurtherReview, withVariation } from "../review/study.js";
import { isSame } from "../shared.js";
import type { Study, Work } from "./work.js";

const isOfSameFile = ({ file }: Study, other: Study) =>
  file.length === other.file.length && file.every((byte, i) => byte === other.file[i]);

/** Their variations, less those that I removed, with those that I added. The view is mine. */
function mergeStudies(base: Study | undefined, mine: Study, theirs: Study): Study {
  const isIn = (study: Study | undefined, line: unknown) =>
    study?.variations.some((each) => isSame(each, line));
  const variations = theirs.variations.filter((line) => isIn(mine, line) || !isIn(base, line));
  const added = mine.variations.filter((line) => !isIn(base, line));
  const { wasStopped, cursor, trial } = mine;
  const merged = added.reduce(withVariation, { ...theirs, variations, wasStopped, cursor, trial });
  return withFurtherReview(merged, mine);
}

/** One work with the changes that `mine` and `theirs` made to `base`. None if they must part. */
export function merge<Kind extends Work>(
  base: Kind | undefined,
  mine: Kind,
  theirs: Work,
): Kind | undefined {
  if (theirs === base) return mine;
  if (mine.kind === "game") return isSame(theirs, base) || isSame(theirs, mine) ? mine : undefined;
  if (theirs.kind !== "review" || !isOfSameFile(mine, theirs)) return undefined;
  return mergeStudies(base as Study | undefined, mine, theirs) as Kind;
}

/** Whether the player has made something, as opposed to looking around or waiting for a review. */
export const hasNewWork = (base: Work, mine: Work) =>
  mine.kind === "game" || base.kind === "game" || !isSame(base.variations, mine.variations);
