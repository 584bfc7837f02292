// What a learner does with the web page: typing, sharing, playing on a phone, and a table.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { APP, choose, paste, retype, settled, totals, visit } from "./app.js";
import { addressOf, control, isInView, open, save, text, texts } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

const PHONE = { width: 390, hasTouch: true };
const RIGHT_TABLE = "0 0 0 0\n0 2 2 2\n0 9 9 9\n0 8 10 10\n0 5 13 13\n0 9 12 14";

/** @type {(page: Page) => Promise<string>} */
async function share(page) {
  await (await control(page, "Share")).click();
  await page.waitForSelector("#shared:not([hidden])");
  return page.$eval("#shared input", (box) => box.value);
}

test("a line that could start with a count is asked about, once, and commas settle it", () =>
  visit({}, async (page) => {
    await retype(page, "coins", "2, 7, 9");
    assert.equal(await text(page, "#stack .coin"), "2 7 9");
    await retype(page, "coins", "2 7 9");
    assert.deepEqual([await totals(page), (await texts(page, "#stack button")).length], ["", 2]);
    await choose(page, "Read every number as a coin");
    assert.equal(await text(page, "#stack .coin"), "2 7 9");
    await retype(page, "coins", "5\n1\n3\n1\n7\n2");
    assert.equal(await totals(page), "9 5");
  }));

test("no message names a flag, shows backticks or counts bytes", () =>
  visit({}, async (page) => {
    for (const words of ["1 x 2", "5 1 3 1 7 2\n4", '{"id": 1, "coins": [1], "rules": 2}', "[1] [2]", "1 3 1\n7 2"]) {
      await paste(page, "coins", words);
      assert.doesNotMatch(await text(page, "#stack"), /--|`|bytes|flag|xoinc batch/, words);
    }
    await choose(page, "Read every number as a coin");
    assert.equal(await totals(page), "9 5");
  }));

test("the box fits its text, and a long paste with a bad coin stays in it", () =>
  visit({}, async (page) => {
    await retype(page, "coins", "5\n1\n3\n1\n7\n2");
    assert.ok(await page.$eval("#coins", (box) => box.scrollHeight <= box.clientHeight));
    const long = `${"12345 ".repeat(5000)}oops 7`;
    await paste(page, "coins", long);
    assert.deepEqual([await page.$eval("textarea#coins", (box) => box.value), await text(page, "mark")], [long, "oops"]);
  }, PHONE));

test("a game that is shared from one folder opens from another", () =>
  visit({ view: "play" }, async (page) => {
    await page.type("#coins", "40 ");
    const link = await share(page);
    assert.match(await text(page, "#shared"), /pastes it into the box/);
    assert.doesNotMatch(link, /dist|file:/);
    const coins = await text(page, "#stack .coin");
    assert.match(coins, /40/);
    save("friend.html", readFileSync(new URL(APP)));
    await open(addressOf("friend.html"), {}, async (friend) => {
      await settled(friend);
      await paste(friend, "coins", link);
      assert.deepEqual([await text(friend, "#stack .coin"), await text(friend, "#play h2")], [coins, "Play against the solver"]);
    });
  }));

test("Share says when a long table is left out", () =>
  visit({ view: "table" }, async (page) => {
    await paste(page, "table", RIGHT_TABLE + " ".repeat(30_000));
    assert.doesNotMatch(await share(page), /kept/);
    assert.match(await text(page, "#shared"), /but not your table/);
  }));

test("links of the first release open the same views", async () => {
  await visit({ coins: "3 4 9 2" }, async (page) => assert.equal(await totals(page), "13 2"));
  await visit({ coins: "3,4,9,2" }, async (page) => assert.equal(await totals(page), "13 2"));
  await visit({ coins: "3 4 9 2", count: "absent" }, async (page) => assert.equal(await totals(page), "7 11"));
  await visit({ view: "lesson", cell: "3,2" }, async (page) => assert.equal(await text(page, ".heat h3"), "best[3][2] = 8"));
});

test("a double tap plays one turn, and one Undo", () =>
  visit({ coins: "[1, 1, 1, 1, 1, 1, 1, 9, 1, 1, 1, 1]", view: "play" }, async (page) => {
    /** @param {string} words */
    const tapTwice = async (words) => {
      const { x, y } = await (await control(page, words)).clickablePoint();
      await page.mouse.click(x, y);
      await new Promise((resolve) => setTimeout(resolve, 120));
      await page.mouse.click(x, y);
      await settled(page);
      return new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
    };
    assert.equal((await tapTwice("Take 1")).get("takes")?.split(",").length, 2);
    const undone = await tapTwice("Undo");
    assert.deepEqual([undone.get("takes"), undone.get("side")], [null, null]);
  }, PHONE));

test("on a phone the board is in view, from a link and from the Play button", async () => {
  await visit({ view: "play" }, async (page) => assert.ok(await isInView(page, ".board button")), PHONE);
  await visit({ shape: "uniform", size: "24" }, async (page) => {
    await choose(page, "Play", "tap");
    assert.ok(await isInView(page, ".board button"));
  }, PHONE);
});

test("on a phone a step shows what it highlights", async () => {
  await visit({ shape: "uniform", size: "2000" }, async (page) => {
    for (let turn = 0; turn < 9; turn++) await choose(page, "Next", "tap");
    await page.waitForFunction(() => document.querySelector(".status")?.textContent?.startsWith("Turn 10"));
    assert.ok(await isInView(page, ".takes .current"));
  }, PHONE);
  await visit({ shape: "small", size: "40", view: "lesson", cell: "30,6" }, async (page) => {
    await page.$eval(".sheet:not([hidden]) .heat .split", (split) => split.scrollIntoView());
    const reads = await page.$$eval(".sheet:not([hidden]) .heat td:is(.read, .chosen)", (cells) => cells.map((cell) => cell.dataset.cell));
    assert.equal(reads.length, 7);
    for (const cell of reads) assert.ok(await isInView(page, `.heat [data-cell="${cell}"]`), cell);
  }, PHONE);
});

test("a cell is asked for as it is typed, by the index that the table shows", () =>
  visit({ shape: "uniform", size: "2000", view: "lesson" }, async (page) => {
    /** @param {string} words */
    const goTo = async (words) => {
      await page.$eval("form[data-index]:not([hidden]) input[name=cell]", (box, words) => (box.value = words), words);
      await choose(page, "Show it");
      return text(page, "#cell h3");
    };
    assert.match(await goTo("1,000,2"), /best\[1000\]\[2\]/);
    await (await control(page, "last take", "fieldset")).click();
    assert.match(await goTo("1000 4"), /dp\[1000\]\[4\]/);
  }));

test("in the dark, a cell in which the mover is behind is far from black", () =>
  visit({ view: "lesson", coins: "[5, 5, 5, 5, 6, 5, 90, 5, 5]" }, async (page) => {
    const reds = await page.$$eval(".heat td.behind", (cells) => cells.map((cell) => getComputedStyle(cell).backgroundColor.match(/[\d.]+/)?.[0]));
    assert.ok(reds.length > 0 && reds.every((red) => Number(red) > 0.4), String(reds));
  }, { isDark: true }));

test("a guessed layout can be changed, and each button applies what it shows", async () => {
  await visit({ view: "table", table: RIGHT_TABLE }, async (page) => {
    assert.match(await text(page, ".verdict.good"), /No cell is wrong/);
    await choose(page, "The limit");
    assert.match(await text(page, ".layout"), /a column for each limit/);
  });
  await visit({ view: "table", coins: "[3, 1, 7, 2]", table: "2 2 2 2\n7 9 9 9\n3 8 10 10\n10 10 11 13" }, async (page) => {
    const offers = await texts(page, ".candidate span");
    assert.ok(offers.length > 1);
    for (const [place, offer] of offers.entries()) {
      await (await page.$$(".candidate button"))[place].click();
      await settled(page);
      assert.equal(await text(page, ".layout"), offer);
      await choose(page, "Work the layout out again");
    }
  });
  await visit({ view: "table", table: "17 91 40\n73 12 55\n26 64 87" }, async (page) => {
    await choose(page, "Rows: coins gone. Columns: limit");
    assert.match(await text(page, ".layout"), /a row for each number of coins gone.*a column for each limit/);
  });
});

test("a table without its answer is not called right", async () => {
  for (const blank of ["0", "-1", "None"]) {
    await visit({ view: "table", layout: "left,last-take", table: RIGHT_TABLE.replace("9 12", `${blank} 12`) }, async (page) => {
      assert.equal((await texts(page, ".verdict.good")).length, 0);
      assert.match(await text(page, ".verdict"), /dp\[5\]\[1\]/);
    });
  }
});
