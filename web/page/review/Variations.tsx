import type { Variation } from "../../dist/browser.js";
import { useConfirm } from "../Confirm.js";
import type { Study } from "../library/work.js";
import { shownLine, startsWith } from "./study.js";

interface Props {
  study: Study;
  onChoose: (line: Variation) => void;
  onRemove: (line: Variation) => void;
}

export function Variations({ study, onChoose, onRemove }: Props) {
  const [dialog, confirm] = useConfirm();
  if (study.variations.length === 0) return null;

  function item(line: Variation) {
    const text = `After move ${line.afterMove}: ${line.moves.join(" ")}`;
    const askToRemove = () =>
      confirm({
        question: "Remove this variation?",
        details: text,
        answer: "Yes, remove",
        action: () => onRemove(line),
      });
    return (
      <div key={text}>
        <button
          aria-current={study.trial.length > 0 && startsWith(line, shownLine(study))}
          onClick={() => onChoose(line)}
        >
          {text}
        </button>
        <button aria-label="Remove" title="Remove" onClick={askToRemove}>
          ×
        </button>
      </div>
    );
  }
  return (
    <section class="card variations">
      <h2>Your variations</h2>
      {study.variations.toSorted((a, b) => a.afterMove - b.afterMove).map(item)}
      {dialog}
    </section>
  );
}
