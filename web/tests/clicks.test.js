import assert from "node:assert/strict";
import { test } from "node:test";
import {
  doubleClick,
  FINISHED,
  library,
  oldGame,
  openWith,
  PHONE,
  point,
  press,
  row,
  saved,
  says,
  stones,
} from "./browser.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const vertexOf = (element) => `${element.dataset.x},${element.dataset.y}`;

/** Waits until exactly these points hold dead stones. */
const showsDead = (page, points) =>
  page.waitForFunction(
    `[...document.querySelectorAll(".shudan-dimmed")].map(${vertexOf}).sort().join(" ") === "${[...points].sort().join(" ")}"`,
  );

test("no part of Play on resigns, passes or undoes under a double click", async (t) => {
  for (const [x, color, moves, options] of [
    [0.1, "black", FINISHED, {}],
    [0.9, "black", FINISHED, PHONE],
    [0.6, "white", FINISHED.replace("pass", "A1 pass"), {}],
  ]) {
    const page = await openWith(t, oldGame(moves, { color }), options);
    await says(page, "Both passed");
    await doubleClick(page, button(page, "Play on"), { x });
    await says(page, /^Your move/);
    assert.equal(await page.locator("dialog").count(), 0);
    const record = await saved(page, "Save SGF");
    assert.doesNotMatch(record, /RE\[/);
    assert.equal(record.match(/;[BW]\[/g).length, moves.split(" ").length);
  }
});

test("resigning asks first, and a double click cannot answer", async (t) => {
  const page = await openWith(t, oldGame("D4 C3"));
  await says(page, "Your move");
  // Even if the answer were to appear right under the pointer.
  await page.addStyleTag({ content: ".danger { position: fixed; inset: 0 }" });
  await doubleClick(page, button(page, "Resign"));
  await page.locator("dialog").waitFor();
  await page.keyboard.press("Escape");
  assert.doesNotMatch(await saved(page, "Save SGF"), /RE\[/);
  await button(page, "Resign").press("Enter");
  await button(page, "Yes, resign").press("Enter");
  await says(page, "White wins by resignation");

  await doubleClick(page, button(page, "Undo"), { x: 0.05 });
  await says(page, "White played C3");
  assert.equal(await page.locator("dialog").count(), 0);
});

test("a double click in the library puts no stone on the board that it opens", async (t) => {
  const page = await openWith(t, oldGame("D4 C3", { size: 19 }));
  await library(page);
  await doubleClick(page, row(page, "19 × 19").locator(".entry"), { gap: 300 });
  await says(page, "White played C3");
  assert.match(await saved(page, "Save SGF"), /;B\[dp\];W\[cq\]\)/);
  assert.equal(await stones(page), 2);
});

test("each click on a chain counts, however quick, and Undo takes back the last", async (t) => {
  const walls = Array.from({ length: 19 }, (_, i) => `J${i + 1} K${i + 1}`).join(" ");
  const page = await openWith(
    t,
    oldGame(`${walls} R17 C17 R3 C3 pass pass`, { size: 19 }, { dead: [] }),
  );
  await says(page, "Both passed");
  const chains = [
    [2, 2],
    [16, 2],
    [2, 16],
  ];
  const names = chains.map(String);
  for (const [x, y] of chains) {
    await point(page, x, y).click();
    await page.waitForTimeout(500);
  }
  await showsDead(page, names);
  await press(page, "Undo");
  await showsDead(page, names.slice(0, 2));

  // Three more in one instant, of which one brings a chain back to life.
  await page.evaluate(() => {
    for (const [x, y] of [
      [2, 16],
      [16, 16],
      [16, 2],
    ])
      document.querySelector(`.shudan-vertex[data-x="${x}"][data-y="${y}"]`).click();
  });
  await showsDead(page, ["2,2", "2,16", "16,16"]);
  await page.reload();
  await says(page, "Both passed");
  await page.keyboard.press("u");
  await showsDead(page, [...names, "16,16"]);
  await press(page, "Agree");
  await says(page, "White wins by 19.5 points.");
});
