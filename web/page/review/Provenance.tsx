import type { RecordInfo } from "../../dist/browser.js";
import type { Study } from "../library/work.js";
import { TermsLine } from "../Terms.js";

interface Props {
  study: Study;
  record: RecordInfo;
  onAgain: (study: Study) => void;
}

const MOST_WARNINGS = 3;

function originOf({ review, isFilesOwn }: Study, record: RecordInfo): string | undefined {
  if (!review?.complete) return undefined;
  const hasSameTerms = review.terms?.text === record.terms.text;
  if (isFilesOwn)
    return `This review came with the file${hasSameTerms ? "" : `, and is for ${review.terms?.text}`}.`;
  if (hasSameTerms) return undefined;
  return "An earlier version made this review, perhaps with other rules or komi.";
}

/** What the numbers rest on: the game's terms, the record's flaws, and who made the review. */
export function Provenance({ study, record, onAgain }: Props) {
  const notes = [
    ...(record.games > 1 ? [`This is the first of ${record.games} games`] : []),
    ...record.warnings.slice(0, MOST_WARNINGS),
  ];
  const origin = originOf(study, record);
  const again = () =>
    onAgain({ ...study, review: undefined, isFilesOwn: false, wasStopped: false });
  return (
    <>
      <TermsLine terms={record.terms} notes={notes} />
      {origin && (
        <p class="origin">
          <small>{origin}</small>
          <button onClick={again}>Review again</button>
        </p>
      )}
    </>
  );
}
