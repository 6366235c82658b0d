import assert from "node:assert/strict";
import { test } from "node:test";
import {
  doubleClick,
  FINISHED,
  fixture,
  give,
  holding,
  library,
  newTab,
  oldGame,
  open,
  openWith,
  point,
  press,
  profile,
  row,
  saved,
  says,
  sees,
  stones,
  url,
} from "./browser.js";

/** All that version 1 of the page had in localStorage, after a game and a review. */
const VERSION_1 = JSON.parse(fixture("version-1.json"));

const oldKeys = (page) =>
  page.evaluate(() =>
    Object.fromEntries(Object.entries(localStorage).filter(([key]) => /game|review/.test(key))),
  );
const choose = (page, text) => row(page, text).locator(".entry").click();
const savedRow = (page, text) => saved(page, row(page, text).getByRole("button", { name: "Save" }));
const warning = (page) => page.locator(".warning");

async function remove(page, text) {
  await row(page, text).getByRole("button", { name: "Delete" }).click();
  await press(page, "Yes, delete");
  await row(page, text).waitFor({ state: "detached" });
}

async function playAt(page, x, y) {
  await point(page, x, y).click();
  await page
    .locator(`.shudan-vertex[data-x="${x}"][data-y="${y}"].shudan-sign_1:not(.shudan-dimmed)`)
    .waitFor();
}

/** Sets the room that the browser gives the page, in bytes, or with no size gives it all back. */
async function limitStore(page, quotaSize) {
  page.session ??= await page.context().newCDPSession(page);
  await page.session.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(url).origin,
    quotaSize,
  });
}

/** Runs `act` on the page's store of entries, and gives the result of its request. */
const inStore = (page, act) =>
  page.evaluate(`new Promise((resolve) => {
    indexedDB.open("hayago").onsuccess = ({ target }) => {
      const transaction = target.result.transaction("entries", "readwrite");
      const request = (${act})(transaction.objectStore("entries"));
      transaction.oncomplete = () => resolve(request.result);
    };
  })`);

test("a new game, a review of a game and other files replace nothing", async (t) => {
  const page = await openWith(t, oldGame(FINISHED));
  await press(page, "Agree");
  await press(page, "Review this game");
  await sees(page, "0 / 22");
  // Two records of one name are both kept, and one that is opened again is not doubled.
  for (const moves of [";B[aa]", ";B[aa];W[bb]", ";B[aa]"]) {
    await give(page, `(;SZ[5]PB[<i>Ann</i>]${moves})`);
    await sees(page, `0 / ${moves.length / 6}`);
  }
  await press(page, "Play");
  for (const size of [5, 13]) {
    await page.getByRole("button", { name: "New game…" }).press("Enter");
    await page.locator("[name=size]").selectOption(`${size}`);
    await page.locator("[name=size]").press("Tab");
    await page.getByRole("button", { name: "Start" }).press("Enter");
    await page
      .locator(`.shudan-vertex[data-x="${size - 1}"][data-y="0"]:nth-child(${size}) + [data-y="1"]`)
      .waitFor();
  }
  await page.reload();

  const entries = await library(page);
  const expected = [
    /13 × 13 · 0 moves/,
    /<i>Ann<\/i> vs. White · 2 moves/,
    /Ann.* 1 move /,
    /game.sgf\n.*22 moves · B\+6.5/,
    /7 × 7 · 22 moves · You win by 6.5/,
  ];
  assert.equal(entries.length, expected.length);
  expected.forEach((pattern, i) => assert.match(entries[i], pattern));
  await choose(page, "7 × 7");
  await says(page, "You win by 6.5 points");
  await library(page);
  await choose(page, "B+6.5");
  await sees(page, "0 / 22");
});

test("files that arrive together are all kept, and the bad one is named", async (t) => {
  const page = await open(t);
  await library(page);
  const files = { "a.sgf": "(;SZ[5])", "b.txt": "shopping", "c.sgf": "(;SZ[7])" };
  await page.locator("input[type=file]").setInputFiles(
    Object.entries(files).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );
  await says(page, /b.txt.*All 2 records/s, "alert");
  assert.deepEqual((await library(page)).map((text) => text.slice(0, 5)).sort(), [
    "a.sgf",
    "c.sgf",
  ]);
});

test("a move that has been shown outlasts a reload at that instant", async (t) => {
  const page = await open(t);
  await page.evaluate(() => {
    const stone = ".shudan-vertex.shudan-sign_1:not(.shudan-dimmed)";
    const observer = new MutationObserver(
      () => document.querySelector(stone) && (observer.disconnect(), location.reload()),
    );
    observer.observe(document.body, { subtree: true, attributes: true });
  });
  await Promise.all([page.waitForEvent("load"), point(page, 2, 2).click()]);
  await says(page, "White played");
  assert.match(await saved(page, "Save SGF"), /;B\[cc\];W\[..\]\)/);
});

test("two tabs that move in one game each keep their moves, and their place", async (t) => {
  const one = await openWith(t, oldGame("D4 C3"));
  await says(one, "Your move");
  const two = await newTab(one.context());
  await says(two, "White played C3");
  await Promise.all([playAt(one, 0, 0), playAt(two, 6, 6)]);
  for (const [page, move] of [
    [one, "aa"],
    [two, "gg"],
  ]) {
    await says(page, "Your move");
    await page.reload();
    assert.match(
      await saved(page, "Save SGF"),
      new RegExp(`;B\\[dd\\];W\\[ce\\];B\\[${move}\\];W\\[`),
    );
  }
  const entries = await library(one);
  assert.deepEqual(
    entries.map((text) => /\d+ moves/.exec(text)[0]),
    ["4 moves", "4 moves"],
  );

  // The list follows the other tab, and a game that is deleted under a player comes back.
  await row(one, "4 moves").first().getByRole("button", { name: "Delete" }).click();
  await one.getByRole("button", { name: "Yes, delete" }).press("Enter");
  await row(one, "4 moves").nth(1).waitFor({ state: "detached" });
  await one.getByRole("button", { name: "Delete", exact: true }).press("Enter");
  await one.getByRole("button", { name: "Yes, delete" }).press("Enter");
  await sees(one, "will be kept here");
  await press(two, "Undo");
  await row(one, "2 moves").waitFor();
});

test("two tabs that try moves in one review share their variations", async (t) => {
  const one = await open(t);
  await press(one, "Review");
  await give(one, fixture("version-1.review.sgf"));
  await sees(one, "0 / 5");
  const two = await newTab(one.context());
  await Promise.all([playAt(one, 0, 0), playAt(two, 8, 8)]);
  const entries = await library(one);
  assert.equal(entries.length, 1);
  assert.match(entries[0], /Reviewed · 2 variations/);
  const file = await savedRow(one, "game.sgf");
  assert.ok(file.includes("(;B[aa])") && file.includes("(;B[ii])"));
});

test("deleting takes a second, separate decision", async (t) => {
  const page = await openWith(t, VERSION_1);
  await library(page);
  const button = row(page, "club.sgf").getByRole("button", { name: "Delete" });
  await doubleClick(page, button);
  await page.keyboard.press("Escape");
  await button.press("Enter");
  await page.keyboard.press("Enter");
  await page.locator("dialog").waitFor({ state: "detached" });
  await page.reload();
  assert.equal((await library(page)).length, 2);

  await button.press("Enter");
  await press(page, "Yes, delete");
  await row(page, "club.sgf").waitFor({ state: "detached" });
  await page.reload();
  assert.match((await library(page)).join(), /^You vs. hayago[^,]*,[^,]*,[^,]*$/);
  await press(page, "Review");
  await sees(page, "Where did the game go wrong?");
});

test("what version 1 kept moves in whole, and once, though two tabs start together", async (t) => {
  const context = await profile(t, holding(VERSION_1));
  const [page] = await Promise.all([newTab(context), newTab(context)]).then(async (pages) => {
    for (const each of pages) await each.locator("nav").waitFor();
    return pages;
  });
  await press(page, "Review");
  await says(page, "Trying A1 B2 after move 3");
  await page.getByRole("button", { name: "4. J9 −12.7" }).waitFor();
  assert.deepEqual(await oldKeys(page), {});
  const entries = await inStore(page, (store) => store.getAll());
  assert.equal(entries.length, 2);
  assert.deepEqual(
    entries.find(({ work }) => work.kind === "review").work.review,
    JSON.parse(VERSION_1["hayago.review"]).value.review,
  );

  await page.reload();
  const file = await saved(page, "Save the review");
  assert.match(file, /PB\[\x8d\x95\].*club night.*J9 loses 12.7/s);
  assert.ok(file.includes("(;W[ai];B[bh])"));
  await press(page, "Play");
  await says(page, "White wins"); // The player had marked A7 alive.
  await press(page, "Undo");
  await says(page, "You win by 6.5 points");
});

test("a migration that fails half way removes only what is stored, and goes on later", async (t) => {
  const context = await profile(t, holding(VERSION_1));
  const page = await context.newPage();
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (entry) {
      const request = put.call(this, entry);
      if (entry.work.kind === "review")
        request.addEventListener("success", () => this.transaction.abort());
      return request;
    };
  });
  await page.goto(url);
  await says(page, "cannot store your work", "alert");
  await says(page, "Trying A1 B2");
  assert.deepEqual(await oldKeys(page), { "hayago.review": VERSION_1["hayago.review"] });

  const later = await newTab(context);
  assert.equal((await library(later)).length, 2);
  assert.deepEqual(await oldKeys(later), {});
  assert.equal(await warning(later).count(), 0);
});

test("a full store says so, loses nothing, and takes the work once there is room", async (t) => {
  const keys = oldGame("D4 C3");
  const page = await (await profile(t, holding(keys))).newPage();
  await page.goto(`${url}offline.js`);
  await limitStore(page, 1);
  await page.goto(url);
  await says(page, "store is full", "alert");
  assert.deepEqual(await oldKeys(page), keys);
  await playAt(page, 0, 0);
  await says(page, "Your move");
  await press(page, "New game…");
  await page.getByRole("button", { name: "Start" }).press("Enter");
  await says(page, /^Your move/);
  assert.deepEqual(
    (await library(page)).map((text) => text.endsWith("Not stored")),
    [true, true],
  );
  assert.match(await savedRow(page, "4 moves"), /;B\[dd\];W\[ce\];B\[aa\]/);

  await limitStore(page);
  await remove(page, "0 moves");
  await warning(page).waitFor({ state: "detached" });
  assert.deepEqual(await oldKeys(page), {});
  await page.reload();
  assert.match((await library(page)).join(), /4 moves/);
});

test("with no store at all the page works, says so, and asks before it is left", async (t) => {
  const context = await profile(t);
  await context.addInitScript(() => {
    for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("access is denied", "SecurityError");
        },
      });
    }
  });
  const page = await newTab(context);
  await says(page, "Your move");
  await playAt(page, 4, 4);
  await says(page, /cannot store your work \(access is denied\)/, "alert");
  await says(page, "White played");
  await library(page);
  await choose(page, "2 moves");
  await says(page, "White played");
  assert.equal(await stones(page), 2);
  const [dialog] = await Promise.all([
    page.waitForEvent("dialog"),
    page.close({ runBeforeUnload: true }),
  ]);
  assert.equal(dialog.type(), "beforeunload");
  await dialog.accept();
});

test("what cannot be read is left alone, and the rest still works", async (t) => {
  const keys = { "hayago.game": '{"version":1,"value":{"moves":7}}', "hayago.review": '{"vers' };
  const page = await openWith(t, keys);
  await says(page, "under hayago.game and hayago.review", "alert");
  await says(page, "Your move");
  await playAt(page, 4, 4);
  await says(page, "White played");
  await inStore(page, (store) => {
    const request = store.getAllKeys();
    request.onsuccess = () => store.put({ id: request.result[0], work: "from the future" });
    return request;
  });
  await press(page, "Undo");
  await says(page, /^Your move/);
  await page.reload();
  assert.equal((await library(page)).length, 2);
  assert.match(await savedRow(page, "An unreadable entry"), /from the future/);
  assert.deepEqual(await oldKeys(page), keys);
});
