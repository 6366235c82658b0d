import type { GhostStone, HeatVertex } from "@sabaki/shudan";
import { useState } from "preact/hooks";
import type { Analysis, Candidate, Position, RecordInfo, Vertex } from "../../dist/browser.js";
import { Board } from "../Board.js";
import type { Kept } from "../library/kept.js";
import type { Study } from "../library/work.js";
import { Players } from "../Players.js";
import { engine, leadText, nameOf, reporter, signOf, useKeys, useWork } from "../shared.js";
import { Chart } from "./Chart.js";
import { Mistakes } from "./Mistakes.js";
import { OpenButton } from "./Opener.js";
import { Provenance } from "./Provenance.js";
import {
  atMove,
  isUnderReview,
  saveStudy,
  shownLine,
  stepBack,
  stepForward,
  withoutVariation,
  withTriedMove,
} from "./study.js";
import { Variations } from "./Variations.js";

interface Props {
  kept: Kept<Study>;
  /** Is given the same record with no review. */
  onAgain: (study: Study) => void;
  onNotice: (message: string) => void;
  onOpen: (files: File[]) => void;
}

const CANDIDATES = 4;
const LONGEST_LINE = 10;

/** Those with enough visits for their values to mean something. */
function leadingMoves(analysis: Analysis | undefined): Candidate[] {
  const candidates = analysis?.candidates.slice(0, CANDIDATES) ?? [];
  return candidates.filter(({ visits }) => 30 * visits >= (candidates[0]?.visits ?? 0));
}

export function Reviewing(props: Props) {
  const { kept, onNotice } = props;
  const record = useWork<RecordInfo>(
    "",
    (show) => engine.open(kept.work.file).then(show),
    onNotice,
  );
  return record ? <ReviewOf record={record} {...props} /> : <main>Loading the engine…</main>;
}

function ReviewOf({ record, kept, onAgain, onNotice, onOpen }: Props & { record: RecordInfo }) {
  const study = kept.work;
  const { review, cursor, trial } = study;
  const game = { sgf: study.file, ...shownLine(study) };
  const subject = JSON.stringify([cursor, trial]);
  const isReviewing = isUnderReview(study);
  const [showsOwners, setShowsOwners] = useState(false);
  const [preview, setPreview] = useState<{ subject: string; line: Vertex[] }>();

  const position = useWork<Position>(subject, (show) => engine.position(game).then(show), onNotice);
  const analysis = useWork<Analysis>(
    `${subject} ${isReviewing}`,
    async (show, signal) => {
      await new Promise((resolve) => setTimeout(resolve, 120)); // Not for every step of a held key.
      if (!signal.aborted)
        await engine.analyze(game, { seconds: isReviewing ? 0.5 : 5, onUpdate: show, signal });
    },
    onNotice,
  );
  const candidates = leadingMoves(analysis);
  const next = trial.length === 0 ? review?.moves[cursor] : undefined;

  const report = reporter(onNotice);
  const change = (edit: (now: Study) => Study | Promise<Study>) => report(kept.change(edit));
  const goTo = (number: number) => change((now) => atMove(now, number));
  const goBy = (steps: number) => change((now) => atMove(now, now.cursor + steps));
  const [back, forward] = [() => change(stepBack), () => change(stepForward)];
  const [first, last] = [() => goTo(0), () => goTo(record.moves.length)];
  useKeys({
    ArrowLeft: back,
    ArrowRight: forward,
    Home: first,
    End: last,
    Escape: () => goBy(0),
    PageUp: () => goBy(-10),
    PageDown: () => goBy(10),
    o: () => setShowsOwners(!showsOwners),
  });

  function tryMove(move: Vertex) {
    onNotice("");
    change((now) =>
      now.trial.length === 0 && move === record.moves[now.cursor]
        ? stepForward(now)
        : withTriedMove(now, move),
    );
  }

  function status(): string {
    if (trial.length > 0) return `Trying ${trial.join(" ")} after move ${cursor}.`;
    if (cursor === record.moves.length) return `The end${record.result && `: ${record.result}`}.`;
    if (!next) return `The game went on with ${record.moves[cursor]}.`;
    const played = `${nameOf(next.color)} played ${next.move} next`;
    // A file does not name the best move where the played one was sound.
    const isBest = next.move === next.best && !study.isFilesOwn;
    if (next.grade === "sound") return `${played}${isBest ? ", the best move" : ""}.`;
    return `${played}, and lost ${next.pointsLost.toFixed(1)} points. ${next.best} was better.`;
  }

  const sign = signOf(analysis?.toMove ?? "black");
  const heat = new Map<Vertex, HeatVertex>(
    candidates.map(({ move, scoreLead }, order) => {
      const gain = sign * (scoreLead - (analysis?.scoreLead ?? 0));
      return [
        move,
        { strength: order === 0 ? 9 : 5, text: order === 0 ? "best" : gain.toFixed(1) },
      ];
    }),
  );
  const ghosts = new Map<Vertex, GhostStone>(
    next
      ? [[next.move, { sign: signOf(next.color), type: next.grade === "sound" ? null : "bad" }]]
      : [],
  );
  const comment = trial.length === 0 && record.comments[cursor];
  return (
    <main>
      <Board
        position={position}
        placesStones
        onChoose={tryMove}
        owners={showsOwners ? analysis?.ownership : undefined}
        heat={heat}
        ghosts={ghosts}
        line={preview?.subject === subject ? preview.line : undefined}
      />
      <aside>
        <div class="buttons steps">
          <button aria-label="First move" onClick={first}>
            «
          </button>
          <button aria-label="Back" onClick={back}>
            ‹
          </button>
          <output aria-label="Move">
            {cursor} / {record.moves.length}
          </output>
          <button aria-label="Forward" onClick={forward}>
            ›
          </button>
          <button aria-label="Last move" onClick={last}>
            »
          </button>
        </div>
        <p role="status" class="status">
          {status()}{" "}
          {trial.length > 0 && <button onClick={() => goTo(cursor)}>Back to the game</button>}
        </p>
        <Provenance study={study} record={record} onAgain={onAgain} />
        <Chart review={review} length={record.moves.length} cursor={cursor} onChoose={goTo} />
        {!review?.complete && (
          <div class="buttons">
            <progress aria-label="Review" value={review?.progress ?? 0} />
            <button onClick={() => change((now) => ({ ...now, wasStopped: isReviewing }))}>
              {isReviewing ? "Stop" : "Go on"}
            </button>
          </div>
        )}
        <Mistakes review={review} onChoose={(number) => goTo(number - 1)} />
        <Variations
          study={study}
          onChoose={({ afterMove, moves }) =>
            change((now) => ({ ...now, cursor: afterMove, trial: moves }))
          }
          onRemove={(line) => change((now) => withoutVariation(now, line))}
        />
        <section class="card candidates" onMouseLeave={() => setPreview(undefined)}>
          <h2>
            Best moves here
            <label>
              <input
                type="checkbox"
                checked={showsOwners}
                onChange={() => setShowsOwners(!showsOwners)}
              />{" "}
              Territory
            </label>
          </h2>
          {candidates.map(({ move, line, scoreLead, winRate }) => {
            const show = () => setPreview({ subject, line: line.slice(0, LONGEST_LINE) });
            return (
              <button
                key={move}
                onMouseEnter={show}
                onFocus={show}
                onClick={show}
                onBlur={() => setPreview(undefined)}
              >
                <b>{move}</b>
                <span>{leadText(scoreLead)}</span>
                <span>{(100 * winRate).toFixed(0)}%</span>
                <small>{line.slice(1, LONGEST_LINE).join(" ")}</small>
              </button>
            );
          })}
        </section>
        {comment && <p class="card comment">{comment}</p>}
        <Players names={record} position={position} />
        <div class="buttons">
          <OpenButton onOpen={onOpen} />
          <button onClick={() => report(saveStudy(study))}>Save the review</button>
        </div>
      </aside>
    </main>
  );
}
