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
  const pack = () => run("npm", "pack", "--silent", new URL("..", import.meta.url).pathname).trim();
  run("npm", "install", "--silent", "--offline", process.env.HAYAGO_PACKAGE ?? `./${pack()}`);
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

test("lessons come back from the record that they were written into", async () => {
  const review = await engine.review(BLUNDER, { visits: 20, seed: 1 });
  assert.ok(review.lessons.some(({ number, color }) => number === 4 && color === "white"));
  const stored = (await engine.open(await engine.annotate(BLUNDER, review))).review;
  assert.deepEqual(stored.lessons, review.lessons);
  review.moves[3].explanation.marked = ["T19"];
  await assert.rejects(engine.annotate(BLUNDER, review), /off the board/);
});

test("workers share a review, and one that was stopped goes on from its notes", async () => {
  const control = new AbortController();
  const onUpdate = ({ notes }) => notes?.length >= 3 && control.abort();
  const options = { visits: 300, seed: 1, workers: 2 };
  const stopped = await engine.review(BLUNDER, { ...options, onUpdate, signal: control.signal });
  assert.ok(!stopped.complete && stopped.progress > 0);

  const updates = [];
  const from = JSON.parse(JSON.stringify(stopped));
  const review = await engine.review(BLUNDER, {
    visits: 20,
    workers: 3,
    from,
    onUpdate: (update) => updates.push(update),
  });
  assert.ok(updates[0].progress >= stopped.progress);
  assert.ok(review.complete && review.notes === undefined && review.moves[3].pointsLost > 4);
  await assert.rejects(engine.review("(;SZ[13];B[aa])", { from }), /another game/);
  await assert.rejects(engine.review(BLUNDER, { workers: 0 }), /workers/);
});

test("a record's notes are those of people, on any node", async () => {
  const sgf = await engine.annotate(
    "(;SZ[5];B[cc]C[one];C[two]TR[aa:ba][zz]LB[ee:1\\:2](;W[aa])(;W[bb];B[dd]C[far])(;AB[ae]))",
    await engine.review("(;SZ[5];B[cc];W[aa])", { visits: 20, seed: 1 }),
  );
  assert.deepEqual((await engine.open(sgf)).forks, [1]);
  const { comment, marks, branches } = await engine.notes({ sgf, afterMove: 1 });
  assert.equal(comment, "one\n\ntwo");
  assert.deepEqual(
    marks.map(({ vertex, shape, label }) => `${vertex} ${shape} ${label}`),
    ["A5 triangle ", "B5 triangle ", "E1 label 1:2"],
  );
  assert.deepEqual(
    branches.map(({ move, setsUp }) => [move, setsUp]),
    [
      ["B4", false],
      [null, true],
    ],
  );
  const [{ node, move }] = (await engine.notes({ sgf, node: branches[0].node })).branches;
  assert.deepEqual([move, (await engine.notes({ sgf, node })).comment], ["D2", "far"]);
  assert.equal((await engine.position({ sgf, node: branches[1].node })).stones[4][0], 1);
  await assert.rejects(engine.notes({ sgf, node: 999 }), /no such node/);
});

test("life and death is solved, in a region or for a target", async () => {
  const game = { sgf: "(;SZ[9]PL[B]AB[ac:fc][fa][fb]AW[ab:eb][aa][ea])" };
  for (const options of [{}, { target: "A8" }, { region: "A6:G9" }]) {
    const { move, verdict, proven } = await engine.solve(game, { ...options, visits: 400 });
    assert.deepEqual([move, verdict, proven], ["C9", "kills", true]);
  }
  await assert.rejects(engine.solve(game, { target: "J1" }), /no stone on J1/);
  await assert.rejects(engine.solve(game, { region: "A1" }), /two corners/);
});

test("one move can be judged alone", async () => {
  const verdict = await engine.judge({ sgf: BLUNDER, afterMove: 4 }, { visits: 50, seed: 1 });
  assert.ok(verdict.pointsLost > 4 && verdict.why.includes(verdict.best), verdict.why);
  await assert.rejects(engine.judge({ size: 9 }), /no move/);
});

test("every call takes the same terms from a record, and says what it assumed", async () => {
  for (const [root, rules, komi, handicap, assumed] of [
    ["RU[AGA]KM[5.5]", "aga", 5.5, 0, /^$/],
    ["RU[Chinese]HA[2]AB[bb][dd]", "chinese", 0.5, 2, /^komi 0.5/],
    ["RU[Chinese]KM[0.5]AB[bb][dd][bd]", "chinese", 0.5, 3, /^handicap 3/],
    ["RU[Japanese]KM[0]HA[0]AP[foxwq]", "japanese", 6.5, 0, /Fox/],
    ["RU[Chinese]KM[350]", "chinese", 7, 0, /350/],
    ["KM[6.5]PC[IGS: igs.joyjoy.net 6969]", "japanese", 6.5, 0, /IGS/],
  ]) {
    const sgf = `(;SZ[5]${root};W[cc])`;
    const { terms } = await engine.open(sgf);
    assert.deepEqual([terms.rules, terms.komi, terms.handicap], [rules, komi, handicap]);
    assert.match(terms.assumed.join(), assumed);
    const count = await engine.score({ sgf }, []);
    assert.equal(count.white.komi, komi);
    const others = [
      count,
      await engine.position({ sgf, afterMove: 0 }),
      await engine.review(sgf, { visits: 2 }),
    ];
    for (const other of others) assert.deepEqual(other.terms, terms);
  }
  const { terms } = await engine.position({ size: 9, rules: "japanese", handicap: 3 });
  assert.equal(terms.text, "Japanese rules, komi 0.5, handicap 3");
  assert.match(terms.assumed.join(), /^komi 0.5/);
  const chosen = await engine.position({
    sgf: "(;PC[IGS: igs.joyjoy.net 6969])",
    rules: "chinese",
  });
  assert.equal(chosen.terms.rules, "chinese");
});

test("a count shows the group tax and the button", async () => {
  const moves = ";B[ba];W[ca];B[bb];W[cb];B[bc];W[cc];B[bd];W[cd];B[be];W[ce];B[]";
  const count = (rules) => engine.score({ sgf: `(;SZ[5]KM[0]RU[${rules}]${moves})` }, []);
  const taxed = (await count("stone-scoring")).black;
  assert.deepEqual([taxed.tax, taxed.total], [2, 8]);
  const { black, white } = await count("aga-button");
  assert.deepEqual([black.button, black.total, white.button], [0.5, 10.5, 0]);
});

test("text is read as text, whatever encoding it names", async () => {
  for (const charset of ["GB2312", "Shift_JIS", "ISO-8859-1"])
    assert.equal((await engine.open(`(;CA[${charset}]PB[小平])`)).black, "小平");
});

test("a variation branches from its own position, once, and leaves the main line alone", async () => {
  const text = (bytes) => Buffer.from(bytes).toString().replaceAll("\n", "");
  for (const [nodes, afterMove, expected] of [
    [";B[cc];W[dd]", 1, ";B[cc](;W[dd])(;W[ae];B[be])"],
    [";B[cc]", 1, ";B[cc](;)(;W[ae];B[be])"],
    ["", 0, "(;)(;B[ae];W[be])"],
    ["AB[aa]W[cc]C[hi];B[dd]", 0, "AB[aa]C[hi](;W[cc];B[dd])(;W[ae];B[be])"],
    [";B[cc]W[dd];B[bb]", 1, ";B[cc](;W[dd];B[bb])(;W[ae];B[be])"],
    [";B[cc];AB[aa]W[dd]", 1, ";B[cc];AB[aa](;W[dd])(;W[ae];B[be])"],
    ["(;B[cc])(;B[ae]C[mine])", 0, "(;B[cc])(;B[ae]C[mine];W[be])"],
  ]) {
    const lines = [{ afterMove, moves: ["A1", "B1"] }];
    const once = await engine.addVariations(`(;SZ[5]${nodes})`, lines);
    assert.equal(text(once), `(;SZ[5]${expected})`);
    assert.deepEqual(await engine.addVariations(once, lines), once);
  }
  const illegal = [{ afterMove: 1, moves: ["E5"] }];
  await assert.rejects(engine.addVariations(BLUNDER, illegal), /E5 is illegal/);
});

test("a variation along a review's own line outlasts the next review", async () => {
  const review = await engine.review(BLUNDER, { visits: 20, seed: 1 });
  review.moves[3].bestLine = ["A1", "B1"];
  const reviewed = await engine.annotate(BLUNDER, review);
  assert.equal((await engine.open(reviewed)).review.moves[3].best, "A1");
  const varied = await engine.addVariations(reviewed, [{ afterMove: 3, moves: ["A1"] }]);
  review.moves[3].bestLine = ["C1"];
  const again = Buffer.from(await engine.annotate(varied, review)).toString();
  assert.ok(again.includes("(;W[ai])") && !again.includes("B[bi]"), again);
});

test("closing ends the calls that wait", async () => {
  const other = createEngine();
  const thinking = other.play({}, { seconds: 3600 });
  other.close();
  await assert.rejects(thinking, /closed/);
});
