// Long texts, mended texts and small screens, on which a page is apt to lose the visitor's place.

import assert from "node:assert/strict";
import { test } from "node:test";

import { choose, openFile, paste, retype, settled, totals, visit } from "./app.js";
import { PHONE, addressOf, control, isInView, open, press, save, text, texts, xoinc } from "./harness.js";

const FORTY = { shape: "small", size: "40", view: "lesson" };

test("a table that is lost in a reload leaves the rest of the page", () =>
  visit({ view: "table" }, async (page) => {
    await paste(page, "table", "0 ".repeat(15_000));
    await page.reload();
    await settled(page);
    assert.equal(await totals(page), "9 5");
    assert.match(await page.$eval("textarea#table", (box) => (box.checkVisibility() ? box.placeholder : "")), /Paste it again/);
  }));

test("a faulty line is scrolled to, unless the text is too long for the box", () =>
  visit({}, async (page) => {
    /** @type {(count: number) => string} */
    const spoiled = (count) => `${count}\n${"12345\n".repeat(1499)}oops\n${"12345\n".repeat(count - 1500)}`;
    await openFile(page, "long.in", spoiled(2000));
    const [top, bottom] = await page.$eval("#coins", (box) => [0, box.clientHeight].map((down) => (box.scrollTop + down) / 24));
    assert.ok(top < 1500 && 1501 < bottom, `lines ${top} to ${bottom}`);
    await openFile(page, "huge.in", spoiled(100_000));
    assert.equal(await page.$eval("textarea#coins", (box) => box.value), "");
    assert.match(await text(page, "#stack"), /line 1501/);
  }));

test("a file's count stays a count while the file is mended, and no longer", () =>
  visit({}, async (page) => {
    await openFile(page, "typo.in", "5,1,3,1,7,2x");
    await page.focus("#coins");
    await press(page, "End", "Backspace");
    await settled(page);
    assert.equal(await totals(page), "9 5");
    await retype(page, "coins", "2, 7, 9");
    assert.equal(await text(page, "#stack .coin"), "2 7 9");
  }));

test("a link is found among other words, and a comment is no link", () =>
  visit({}, async (page) => {
    await paste(page, "coins", "Try this: #coins=%5B4%2C9%2C2%5D&view=play. It is fun!");
    assert.deepEqual([await totals(page), await text(page, "#play h2")], ["13 2", "Play against the solver"]);
    await paste(page, "coins", "#seed=4\n3\n1\n1\n1");
    assert.equal(await totals(page), "2 1");
  }));

test("the rules in force are named, with their judge's word", () =>
  visit({ coins: "Stone Game III\n[1, 2, 3, 7]" }, async (page) => {
    await choose(page, "Use its rules");
    assert.match(await text(page, "#score"), /asks for is Bob/);
    await choose(page, "Files, large stacks");
    await page.type("#next", "3k\n");
    await settled(page);
    assert.equal(await page.$eval("select#rules", (menu) => menu.selectedOptions[0].text), "Your own limits");
    assert.doesNotMatch(await text(page, "#score"), /asks for/);
  }));

test("Next stays under the finger, with what it changes in view", async () => {
  /** @type {[Record<string, string>, string, string, RegExp][]} */
  const steppers = [
    [{ ...FORTY, view: "line" }, "#line", ".current", /^Turn 6 of/],
    [FORTY, ".filling", "td.chosen", /^Cell 5 of/],
  ];
  for (const [state, section, changed, status] of steppers) {
    await visit(state, async (page) => {
      const next = await control(page, "Next", section);
      await next.evaluate((button) => button.scrollIntoView({ block: "end" }));
      const { x, y } = await next.clickablePoint();
      for (let step = 0; step < 5; step++) await page.mouse.click(x, y, { delay: 80 });
      await settled(page);
      assert.match(await text(page, `${section} .status`), status);
      assert.ok(await isInView(page, `${section} ${changed}`));
    }, PHONE);
  }
});

test("the worth of every take comes into view on a phone", () =>
  visit({ ...FORTY, view: "play" }, async (page) => {
    await choose(page, "Worth of every take", "tap");
    assert.ok(await isInView(page, ".list tbody tr"));
  }, PHONE));

test("folded columns are explained, and a clicked cell stays where it is", () =>
  visit({ ...FORTY, cell: "30,6" }, async (page) => {
    assert.match(await text(page, ".heat .folding"), /folded/);
    await page.$eval(".sheet:not([hidden]) .heat .split", (split) => split.scrollIntoView());
    const cell = await page.$(".sheet:not([hidden]) .heat td.read");
    const before = await cell?.boundingBox();
    await cell?.click();
    const after = await cell?.boundingBox();
    assert.ok(before && after && Math.hypot(after.x - before.x, after.y - before.y) < 2);
    assert.deepEqual(await texts(page, ".heat :is(.folded, .folding)"), []);
  }, PHONE));

test("the lesson of a large stack says what the limit is", () =>
  visit({ ...FORTY, size: "41" }, async (page) => assert.match(await text(page, "#landscape"), /The limit is the most coins/)));

test("a lesson that is written again forgets the old choices", async () => {
  /** @param {string} cell */
  const write = (cell) => xoinc("explain", "--coins", "1,3,1,7,2", "--cell", cell, "--html", "again.html");
  write("5,2");
  await open(addressOf("again.html"), {}, async (page) => {
    await (await control(page, "Next", "#line")).click();
    await page.click(".heat td.read");
    write("3,2");
    await page.reload();
    assert.equal(await text(page, ".heat .working h3"), "best[3][2] = 8");
    assert.match(await text(page, "#line .status"), /^Turn 1 of/);
  });
});

test("beside a table by coins gone, the lesson uses none of that table's names", async () => {
  save("gone.txt", "0 9 12 14\n0 5 13 13\n0 1 10 10\n0 9 9 9\n0 2 2 2\n0 0 0 0");
  xoinc("explain", "--coins", "1,3,1,7,2", "--compare", "gone.txt", "--layout", "gone,last-take", "--html", "gone.html");
  await open(addressOf("gone.html"), {}, async (page) => {
    assert.match(await text(page, ".verdict"), /dp\[2\]\[1\]/);
    assert.match(await text(page, ".method"), /your wrong cell is best\[3\]\[2\]/);
    assert.doesNotMatch(await text(page, ".method"), /dp\[/);
  });
});
