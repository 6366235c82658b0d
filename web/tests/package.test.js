import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { createEngine } from "../dist/node.js";

const engine = createEngine();
const BLUNDER = "(;SZ[9]KM[7];B[ee];W[ce];B[gd];W[ia];B[cf])";

test("packed and installed elsewhere, it plays a game to the end and lets Node exit", (t) => {
  const cwd = mkdtempSync(join(tmpdir(), "hayago-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const run = (...words) =>
    execFileSync(words[0], words.slice(1), { cwd, encoding: "utf8", timeout: 300_000 });
  writeFileSync(join(cwd, "package.json"), "{}");
  const packed = run("npm", "pack", "--silent", new URL("..", import.meta.url).pathname).trim();
  run("npm", "install", "--silent", "--offline", `./${packed}`);
  const script = `
    import { createEngine } from "hayago";
    const engine = createEngine();
    const game = { size: 7, moves: [] };
    while (!(await engine.position(game)).bothPassed) game.moves.push(await engine.play(game, { visits: 20, seed: 1 }));
    console.log(game.moves.length, (await engine.score(game)).result);`;
  assert.match(run("node", "--input-type=module", "--eval", script), /^\d\d [BW]\+\d+\.5$/m);
});

test(
  "it plays the same moves as the native engine",
  { skip: !process.env.HAYAGO_PROGRAM },
  async () => {
    const flags = ["--threads", "1", "--seed", "5", "--visits", "60", "--quiet"];
    for (const size of [9, 19]) {
      const input = `boardsize ${size}\nplay b c3\ngenmove w\n`;
      const native = execFileSync(process.env.HAYAGO_PROGRAM, flags, { input, encoding: "utf8" });
      const move = await engine.play({ size, moves: ["C3"] }, { seed: 5, visits: 60 });
      assert.equal(native.trim().split(" ").at(-1), move);
    }
  },
);

test("bad input names its cause, and the engine goes on", async () => {
  await assert.rejects(engine.position({ size: 26 }), /size: .*2 to 25/);
  await assert.rejects(engine.position({ moves: ["A2", "T19", "B1", "A1"] }), /A1 .* suicide/);
  await assert.rejects(engine.play({}, { rank: "9d" }), /25k to 5d/);
  await assert.rejects(engine.open("(;SZ[9];B[jj])"), /off the 9x9 board/);
  assert.match(await engine.gtp("loadsgf x"), /^\? .*no files/);
  assert.equal(await engine.gtp("7 name"), "=7 hayago\n\n");
  assert.match(await engine.gtp("kata-analyze 10"), /^=\ninfo move .*\n\n$/);
});

test("an analysis is for Black, and can be stopped", async () => {
  const control = new AbortController();
  const options = { seconds: 3600, signal: control.signal, onUpdate: () => control.abort() };
  const analysis = await engine.analyze({ size: 9, handicap: 4 }, options);
  assert.equal(analysis.toMove, "white");
  assert.ok(analysis.scoreLead > 20 && analysis.ownership[2][2] > 0.5);
});

test("a review is written into the record in its own encoding", async () => {
  const file = Buffer.from(BLUNDER.replace("KM", "CA[Shift_JIS]PB[\x8d\x95]KM"), "latin1");
  assert.equal((await engine.open(file)).black, "黒");
  const review = await engine.review(file, { visits: 20, seed: 1 });
  assert.ok(review.complete && review.moves[3].pointsLost > 4);
  const written = Buffer.from(await engine.annotate(file, review)).toString("latin1");
  assert.match(written, /PB\[\x8d\x95\].*J9 loses/s);
});

test("closing ends the calls that wait", async () => {
  const other = createEngine();
  const thinking = other.play({}, { seconds: 3600 });
  other.close();
  await assert.rejects(thinking, /closed/);
});
