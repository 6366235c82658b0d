import type { Review } from "../../dist/browser.js";
import { nameOf } from "../shared.js";

interface Props {
  review: Review | undefined;
  /** Is given the number of the move. */
  onChoose: (number: number) => void;
}

const SHOWN = 5;

export function Mistakes({ review, onChoose }: Props) {
  const worst = (review?.moves ?? [])
    .filter(({ grade }) => grade !== "sound")
    .sort((a, b) => b.pointsLost - a.pointsLost);
  return (
    <div class="card mistakes">
      {(["black", "white"] as const).map((color) => (
        <section key={color}>
          <h2>{nameOf(color)}'s worst moves</h2>
          {worst
            .filter((move) => move.color === color)
            .slice(0, SHOWN)
            .map(({ number, move, pointsLost }) => (
              <button key={number} onClick={() => onChoose(number)}>
                <span>
                  {number}. {move}
                </span>
                <span class="bad">−{pointsLost.toFixed(1)}</span>
              </button>
            ))}
          {review?.complete && worst.every((move) => move.color !== color) && (
            <small>None lost two points.</small>
          )}
        </section>
      ))}
    </div>
  );
}
