// The built web page, opened from disk, and held to the command's answers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { APP, choose, openFile, retype, settled, totals, visit } from "./app.js";
import { PHONE, inspect, open, press, save, text, texts, xoinc } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

const WRONG_TABLE = "0 0 0 0\n0 2 2 2\n0 9 9 9\n0 1 10 10\n0 12 13 13\n0 13 13 14";

/** @type {(page: Page, move: "back" | "forward") => Promise<void>} */
async function travel(page, move) {
  await page.evaluate((move) => new Promise((done) => (addEventListener("popstate", () => done(0)), history[move]())), move);
  await settled(page);
}

/** @type {(...args: string[]) => string} */
function commandTotals(...args) {
  const { first, second } = JSON.parse(xoinc(...args, "--json"));
  return `${first} ${second}`;
}

test("the sample is there on arrival, with the game in three sentences", () =>
  visit({}, async (page) => {
    assert.equal(await totals(page), "9 5");
    assert.equal(await text(page, "#stack .coin"), "1 3 1 7 2");
    assert.equal((await text(page, "#aim")).match(/\./g)?.length, 3);
  }));

test("totals, lines and the worth of takes are the command's under every rule", async () => {
  save("stack.in", xoinc("generate", "--count", "3000", "--shape", "signed", "--seed", "5"));
  const named = ["xoinc", "stone-game-2", "stone-game-3", "coins-in-a-line-2", "bricks-game"].map((rules) => ({ rules }));
  /** @type {Record<string, string>[]} */
  const choices = [...named, { next: "3k" }, { next: "k+1", first: "5" }, { next: "2k-1" }];
  for (const rules of choices) {
    const flags = Object.entries(rules).flatMap(([key, value]) => [key === "rules" ? "--rules" : `--${key}-limit`, value]);
    await visit({ shape: "signed", size: "3000", seed: "5", ...rules }, async (page) => {
      assert.equal(await totals(page), commandTotals("stack.in", ...flags));
      await page.waitForSelector(".takes li");
      const takes = await page.$$eval(".takes li:has(.who)", (turns) =>
        turns.map((turn) => turn.querySelectorAll(".coin").length + Number(turn.querySelector(".more")?.textContent?.replace(/\D/g, "") ?? 0)),
      );
      assert.deepEqual(takes, JSON.parse(xoinc("stack.in", "--line", "--json", ...flags)).line.slice(0, 10));
      await choose(page, "What is each take worth?");
      const { moves } = JSON.parse(xoinc("analyze", "stack.in", "--json", ...flags));
      const worths = moves.map((/** @type {{total: number}} */ move) => move.total.toLocaleString("en"));
      assert.deepEqual(await texts(page, ".list td:nth-child(2)"), worths);
    });
  }
});

test("typed text is read by the command's reader, and its errors point at the place", () =>
  visit({}, async (page) => {
    await retype(page, "coins", "[4, 9, 2]");
    assert.equal(await totals(page), "13 2");
    await retype(page, "coins", "1 3 2.5 7");
    assert.deepEqual([await text(page, "#stack mark"), await totals(page)], ["2.5", ""]);
    assert.match(await text(page, "#announce"), /line 1, at character 5/);
  }));

test("files are opened and dropped, and a wrong count is never read as a coin", () =>
  visit({}, async (page) => {
    await openFile(page, "utf16.in", Buffer.from("\ufeff3\r\n4\r\n9\r\n2\r\n", "utf16le"));
    assert.equal(await totals(page), "13 2");
    await openFile(page, "short.in", "5 1 3 1");
    assert.deepEqual([(await texts(page, "#stack .trouble")).length, await totals(page)], [1, ""]);
    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["[8, 1]"], "list.txt"));
      document.body.dispatchEvent(Object.defineProperty(new Event("drop", { bubbles: true }), "dataTransfer", { value: dataTransfer }));
    });
    await settled(page);
    assert.equal(await totals(page), "9 0");
  }));

test("a million coins from a file are solved", () =>
  visit({}, async (page) => {
    await openFile(page, "million.in", xoinc("generate", "--count", "1000000"));
    assert.equal(await totals(page), commandTotals("million.in"));
    await choose(page, "Share");
    assert.match(await text(page, "#shared"), /too long for a link/);
  }));

test("long work shows progress and can be cancelled, and too much is refused", () =>
  open(`${APP}#shape=fading&size=2000000`, {}, async (page) => {
    await page.waitForSelector("#busy:not([hidden]) progress[value]");
    await choose(page, "Cancel");
    assert.equal(await text(page, "#stopped p"), "Stopped.");
    await choose(page, "Files, large stacks");
    await page.type("#size", "0");
    await choose(page, "Generate");
    assert.match(await text(page, "#stack"), /more than this page can hold/);
    await retype(page, "coins", "1 3 1 7 2");
    assert.equal(await totals(page), "9 5");
  }));

test("a game is played by touch, with a hint, undo and a review", () =>
  visit({}, async (page) => {
    for (const words of ["Now play it yourself", "Hint"]) await choose(page, words, "tap");
    assert.match(await text(page, "#play .status"), /take 1, and you can end with 9/);
    await choose(page, "Take 2", "tap");
    assert.match(await text(page, "#play .status"), /The solver wins, 10 to 4/);
    assert.equal(await text(page, ".list tbody td"), "1 2 1 5");
    for (const words of ["Undo", "Take 1", "Take 2"]) await choose(page, words, "tap");
    assert.match(await text(page, "#play"), /You win, 9 to 5.*Every take of yours was a best one/);
  }, PHONE));

test("a game is played by keyboard alone, and each turn is announced", () =>
  visit({}, async (page) => {
    for (const words of ["Play", "1 Take 1"]) {
      for (let tabs = 0; (await text(page, "button:focus")) !== words; tabs++) {
        assert.ok(tabs < 20, `${words} cannot be reached`);
        await press(page, "Tab");
      }
      await press(page, "Enter");
      await settled(page);
    }
    assert.match(await text(page, "#announce"), /The solver took 1 coin: 3. Your turn/);
    assert.equal(await text(page, "button:focus"), "1 Take 1");
  }));

test("Back, reload and a shared link keep the state", () =>
  visit({}, async (page) => {
    await retype(page, "coins", "4 9 2 6 1 8 8 3");
    await page.select("#rules", "stone-game-3");
    await settled(page);
    for (const words of ["Play", "Take 1", "Share"]) await choose(page, words);
    const board = await text(page, "#play");
    await page.waitForSelector("#shared:not([hidden])");
    const link = await page.$eval("#shared input", (box) => box.value);
    await page.reload();
    await settled(page);
    assert.equal(await text(page, "#play"), board);
    for (let step = 0; step < 4; step++) await travel(page, "back");
    const controls = await page.$$eval("textarea#coins, select#rules", (found) => found.map((part) => part.value));
    assert.deepEqual([...controls, await totals(page)], ["1 3 1 7 2", "xoinc", "9 5"]);
    await open(APP + link, {}, async (other) => {
      await settled(other);
      assert.equal(await text(other, "#play"), board);
    });
  }));

test("text from a link stays text, whichever key holds it", async () => {
  const markup = '"><img src=x onerror=alert(1)>';
  for (const [key, view] of Object.entries({ coins: "", rules: "", next: "", shape: "", takes: "play", cell: "lesson", layout: "table" })) {
    await visit({ view, table: `${markup} 1\n${WRONG_TABLE}`, [key]: `1 ${markup} 2` }, async (page) => {
      assert.deepEqual([(await page.$$("img")).length, (await texts(page, ".trouble")).length], [0, 1], key);
    });
  }
});

test("a pasted table shows the same wrong cell as the command", () =>
  visit({}, async (page) => {
    await choose(page, "Your table");
    await retype(page, "table", WRONG_TABLE);
    const spot = await page.$eval("p.verdict", ({ dataset }) => [dataset.row, dataset.column]);
    assert.deepEqual([spot, await text(page, ".theirs .wrong")], [["3", "1"], "1 (wrong)"]);
    assert.deepEqual(await texts(page, ".clue"), []);
  }));

test("every view fits a phone and a desktop, in light and dark", async () => {
  const coins = "4 9 2 6 1 8 8 3 25 5 7 2";
  const views = {
    arrival: {},
    play: { coins, view: "play", takes: "2", show: "worth" },
    lesson: { coins, view: "lesson" },
    large: { shape: "uniform", size: "2000", view: "lesson" },
    table: { view: "table", table: WRONG_TABLE },
    trouble: { coins: "4\n1\n3\nx7\n2" },
  };
  for (const [name, state] of Object.entries(views)) {
    for (const screen of [{}, PHONE].flatMap((size) => [false, true].map((isDark) => ({ ...size, isDark })))) {
      const label = `app-${name}-${"width" in screen ? "phone" : "desk"}-${screen.isDark ? "dark" : "light"}`;
      await visit(state, (page) => inspect(page, label, screen), screen);
    }
  }
});

test("a link from the served page opens, and the tab for a program says where to go", () =>
  visit({ coins: "[4, 9, 2]", count: "ask" }, async (page) => {
    assert.equal(await totals(page), "13 2");
    await choose(page, "Check a program");
    assert.match(await text(page, "#program section"), /xoinc page.*python\.html/s);
  }));
