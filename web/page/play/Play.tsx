import { useState } from "preact/hooks";
import type { Analysis, Color, Count, Game, Position, Vertex } from "../../dist/browser.js";
import { Board } from "../Board.js";
import { Players } from "../Players.js";
import {
  download,
  engine,
  messageOf,
  nameOf,
  otherThan,
  signOf,
  useKeys,
  useWork,
} from "../shared.js";
import type { Match } from "../store.js";
import { CountTable } from "./CountTable.js";
import { SetupForm } from "./SetupForm.js";

interface Props {
  match: Match;
  onChange: (match: Match) => void;
  onNotice: (message: string) => void;
  onReview: (file: File) => void;
}

/** An answer at once would land before the eye has left one's own stone. */
const LEAST_MILLISECONDS = 350;
const FULL_STRENGTH_SECONDS = 2;

function resultText(result: string, player: Color): string {
  if (result === "0") return "It is a draw.";
  const winner = result.startsWith("B") ? "black" : "white";
  const how = result.endsWith("R") ? "resignation" : `${result.slice(2)} points`;
  return `${winner === player ? "You win" : `${nameOf(winner)} wins`} by ${how}.`;
}

export function Play({ match, onChange, onNotice, onReview }: Props) {
  const { setup, moves, dead, result } = match;
  const { color, rank, ...start } = setup;
  const game: Game = { ...start, moves };
  const subject = JSON.stringify([setup, moves]);
  const [isSettingUp, setIsSettingUp] = useState(false);
  const [hintFor, setHintFor] = useState("");

  const position = useWork<Position>(subject, (show) => engine.position(game).then(show), onNotice);
  const isCounting = position?.bothPassed === true && match.resumedAt !== moves.length;
  const isInPlay = position !== undefined && !isCounting && !result;
  const isOurTurn = isInPlay && position.toMove === color;
  const isTheirTurn = isInPlay && !isOurTurn;

  useWork(
    `${subject} ${isTheirTurn}`,
    async (_, signal) => {
      if (!isTheirTurn) return;
      const pause = new Promise((resolve) => setTimeout(resolve, LEAST_MILLISECONDS));
      const move = await engine.play(game, { rank, seconds: FULL_STRENGTH_SECONDS });
      await pause;
      if (!signal.aborted) onChange({ ...match, moves: [...moves, move] });
    },
    onNotice,
  );
  const count = useWork<Count>(
    JSON.stringify([subject, isCounting, dead]),
    async (show) => isCounting && show(await engine.score(game, dead)),
    onNotice,
  );
  const wantsHint = isOurTurn && hintFor === subject;
  const hint = useWork<Analysis>(
    `${subject} ${wantsHint}`,
    async (show, signal) => wantsHint && show(await engine.analyze(game, { seconds: 1, signal })),
    onNotice,
  );
  const hinted = hint?.candidates[0]?.move;

  const report = (work: Promise<unknown>) =>
    void work.catch((error: unknown) => onNotice(messageOf(error)));
  function change(next: Match) {
    onNotice("");
    onChange(next);
  }

  function play(move: Vertex) {
    const next = [...moves, move];
    report(engine.position({ ...game, moves: next }).then(() => change({ ...match, moves: next })));
  }

  function toggleDead(stone: Vertex) {
    if (!count || result) return;
    const others = count.deadChains.filter((chain) => !chain.includes(stone));
    const next =
      others.length < count.deadChains.length ? others.flat() : [...others.flat(), stone];
    report(engine.score(game, next).then(() => change({ ...match, dead: next })));
  }

  const firstOwnMove = setup.handicap > 1 === (color === "white") ? 0 : 1;
  const canUndo = result !== undefined || moves.length > firstOwnMove;
  function undo() {
    if (result) return change({ ...match, result: undefined });
    const back = (moves.length - firstOwnMove) % 2 === 0 ? 2 : 1;
    if (canUndo) change({ setup, moves: moves.slice(0, -back) });
  }

  const opponent = rank === "none" ? "hayago" : `hayago (${rank})`;
  const names =
    color === "black" ? { black: "You", white: opponent } : { black: opponent, white: "You" };
  const record = () => engine.sgf(game, { ...names, result });
  const pass = () => isOurTurn && play("pass");
  const askForHint = () => setHintFor(subject);
  useKeys({ p: pass, u: undo, h: askForHint });

  function status(): string {
    if (result) return resultText(result, color);
    if (isCounting)
      return count
        ? `Both passed. ${resultText(count.result, color)} Choose a stone to mark it dead or alive.`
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
        <Players names={names} position={position} />
        <p role="status" class="status">
          {status()}
        </p>
        <div class="buttons">
          {result && (
            <button
              class="primary"
              onClick={() =>
                report(record().then((text) => onReview(new File([text], "game.sgf"))))
              }
            >
              Review this game
            </button>
          )}
          {isCounting && !result && (
            <>
              <button
                class="primary"
                disabled={!count}
                onClick={() => change({ ...match, result: count?.result })}
              >
                Agree
              </button>
              <button onClick={() => change({ setup, moves, resumedAt: moves.length })}>
                Play on
              </button>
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
              <button
                onClick={() => change({ ...match, result: color === "black" ? "W+R" : "B+R" })}
              >
                Resign
              </button>
            </>
          )}
          <button disabled={!canUndo} title="U" onClick={undo}>
            Undo
          </button>
        </div>
        {count && <CountTable count={count} />}
        {isSettingUp ? (
          <SetupForm
            last={setup}
            onStart={(chosen) => {
              change({ setup: chosen, moves: [] });
              setIsSettingUp(false);
            }}
            onCancel={() => setIsSettingUp(false)}
          />
        ) : (
          <div class="buttons">
            <button onClick={() => setIsSettingUp(true)}>New game…</button>
            <button onClick={() => report(record().then((text) => download("game.sgf", text)))}>
              Save SGF
            </button>
          </div>
        )}
      </aside>
    </main>
  );
}
