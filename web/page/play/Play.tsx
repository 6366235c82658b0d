import { useRef, useState } from "preact/hooks";
import type { Analysis, Count, Position, Terms, Vertex } from "../../dist/browser.js";
import { Board } from "../Board.js";
import { useConfirm } from "../Confirm.js";
import type { Kept } from "../library/kept.js";
import type { Match, Setup } from "../library/work.js";
import { Players } from "../Players.js";
import {
  engine,
  nameOf,
  otherThan,
  pointOf,
  reporter,
  signOf,
  useKeys,
  useWork,
} from "../shared.js";
import { TermsLine } from "../Terms.js";
import { CountTable } from "./CountTable.js";
import {
  canUndo,
  countMatch,
  gameOf,
  isStillAt,
  namesOf,
  recordOf,
  resultText,
  saveMatch,
  undone,
  withChainToggled,
  withMove,
} from "./match.js";
import { SetupForm } from "./SetupForm.js";

interface Props {
  kept: Kept<Match>;
  onStart: (setup: Setup) => Promise<void>;
  onNotice: (message: string) => void;
  onReview: (file: File) => void;
}

/** An answer at once would land before the eye has left one's own stone. */
const LEAST_MILLISECONDS = 350;
const FULL_STRENGTH_SECONDS = 2;

export function Play({ kept, onStart, onNotice, onReview }: Props) {
  const match = kept.work;
  const { setup, moves, markings, result } = match;
  const { color, rank } = setup;
  const game = gameOf(match);
  const subject = JSON.stringify([setup, moves]);
  const [isSettingUp, setIsSettingUp] = useState(false);
  const [hintFor, setHintFor] = useState("");
  const [dialog, confirm] = useConfirm();

  const position = useWork<Position>(subject, (show) => engine.position(game).then(show), onNotice);
  const terms = useWork<Terms>(
    JSON.stringify(setup),
    async (show) => show((await engine.position({ ...game, moves: [] })).terms),
    onNotice,
  );
  const isCounting = position?.bothPassed === true && match.resumedAt !== moves.length;
  const isInPlay = position !== undefined && !isCounting && !result;
  const isOurTurn = isInPlay && position.toMove === color;
  const isTheirTurn = isInPlay && !isOurTurn;

  useWork(
    `${subject} ${isTheirTurn}`,
    async (_, signal) => {
      if (!isTheirTurn) return;
      const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
      const mayResign = !setup.neverResigns && !match.refusedResignation;
      const move = await engine.play(game, { rank, seconds: FULL_STRENGTH_SECONDS, mayResign });
      await pause;
      if (signal.aborted) return;
      await kept.change((now) => (isStillAt(now, match) ? withMove(now, move) : now));
    },
    onNotice,
  );
  const freshCount = useWork<Count>(
    JSON.stringify([subject, isCounting, markings]),
    async (show) => isCounting && show(await countMatch(match)),
    onNotice,
  );
  // Between two markings the last count stays, so that the marks do not blink.
  const lastCount = useRef<Count>();
  const count = (lastCount.current = isCounting ? (freshCount ?? lastCount.current) : undefined);
  const wantsHint = isOurTurn && hintFor === subject;
  const hint = useWork<Analysis>(
    `${subject} ${wantsHint}`,
    async (show, signal) => wantsHint && show(await engine.analyze(game, { seconds: 1, signal })),
    onNotice,
  );
  const hinted = hint?.candidates[0]?.move;

  const report = reporter(onNotice);
  function change(edit: (now: Match) => Match | Promise<Match>) {
    onNotice("");
    report(kept.change(edit));
  }
  /** For an act that only makes sense in the position that is shown. */
  const changeHere: typeof change = (edit) =>
    change((now) => (isStillAt(now, match) ? edit(now) : now));

  const play = (move: Vertex) => changeHere((now) => withMove(now, move));
  function toggleDead(vertex: Vertex) {
    const [x, y] = pointOf(vertex, setup.size) ?? [-1, -1];
    if (isCounting && position.stones[y]?.[x]) changeHere((now) => withChainToggled(now, vertex));
  }
  const agree = () =>
    changeHere(async (now) => ({ ...now, result: (await countMatch(now)).result }));
  const playOn = () => changeHere((now) => ({ ...now, resumedAt: moves.length, markings: [] }));
  const askToResign = () =>
    confirm({
      question: "Resign this game?",
      answer: "Yes, resign",
      action: () => change((now) => ({ ...now, result: color === "black" ? "W+R" : "B+R" })),
    });
  const review = async () => onReview(new File([await recordOf(match)], "game.sgf"));
  const undo = () => change(undone);
  const pass = () => isOurTurn && play("pass");
  const askForHint = () => setHintFor(subject);
  useKeys({ p: pass, u: undo, h: askForHint });

  function status(): string {
    if (result) return `${resultText(result, color)}.`;
    if (isCounting)
      return count
        ? `Both passed. ${resultText(count.result, color)}. Choose a stone to mark it dead or alive.`
        : "Counting…";
    if (!isOurTurn) return "hayago is thinking…";
    if (hint && hinted) {
      const lead = signOf(color) * hint.scoreLead;
      return `Hint: ${hinted}. You are about ${Math.abs(lead).toFixed(1)} points ${lead >= 0 ? "ahead" : "behind"}.`;
    }
    if (wantsHint) return "Looking for a hint…";
    const last = position.lastMove;
    if (last === "pass" && !position.bothPassed)
      return `${nameOf(otherThan(color))} passed. Pass too, to end the game.`;
    return last && last !== "pass"
      ? `${nameOf(otherThan(color))} played ${last}. Your move.`
      : "Your move.";
  }

  return (
    <main>
      <Board
        position={position}
        placesStones={isOurTurn}
        onChoose={(vertex) => (isOurTurn ? play(vertex) : toggleDead(vertex))}
        owners={count?.owners}
        dead={count?.deadChains.flat()}
        ghosts={new Map(hinted ? [[hinted, { sign: signOf(color), type: "good" }]] : [])}
      />
      <aside>
        <Players names={namesOf(setup)} position={position} />
        <TermsLine terms={terms} />
        <p role="status" class="status">
          {status()}
        </p>
        <div class="buttons">
          {result && (
            <button class="primary" onClick={() => report(review())}>
              Review this game
            </button>
          )}
          {isCounting && !result && (
            <>
              <button class="primary" disabled={!count} onClick={agree}>
                Agree
              </button>
              <button onClick={playOn}>Play on</button>
            </>
          )}
          {!isCounting && !result && (
            <>
              <button disabled={!isOurTurn} title="P" onClick={pass}>
                Pass
              </button>
              <button disabled={!isOurTurn} title="H" onClick={askForHint}>
                Hint
              </button>
              <button onClick={askToResign}>Resign</button>
            </>
          )}
          <button disabled={!canUndo(match)} title="U" onClick={undo}>
            Undo
          </button>
        </div>
        {count && <CountTable count={count} />}
        {isSettingUp ? (
          <SetupForm
            last={setup}
            onStart={(chosen) => {
              onNotice("");
              report(chosen.then(onStart));
              setIsSettingUp(false);
            }}
            onCancel={() => setIsSettingUp(false)}
          />
        ) : (
          <div class="buttons">
            <button onClick={() => setIsSettingUp(true)}>New game…</button>
            <button onClick={() => report(saveMatch(match))}>Save SGF</button>
          </div>
        )}
      </aside>
      {dialog}
    </main>
  );
}
