// The pages that `xoinc explain --html` writes. The app's lesson is the same code.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, addressOf, control, inspect, isInView, open, press, save, text, texts, xoinc } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

const SAMPLE = "5 1 3 1 7 2";
const generated = (count = 40, shape = "signed") => xoinc("generate", "--count", String(count), "--shape", shape);

/** @type {(options: {stack: string, name?: string, flags?: string[], screen?: object}, use: (page: Page) => Promise<void>) => Promise<void>} */
function visit({ stack, name = "stack.in", flags = [], screen = {} }, use) {
  save(name, stack);
  xoinc("explain", name, "--html", "page.html", ...flags);
  return open(addressOf("page.html"), screen, use);
}

/** @type {(page: Page, words: string, scope?: string) => Promise<void>} */
const click = async (page, words, scope) => (await control(page, words, scope)).click();

test("the aim is stated, and the line opens at its first turn and steps by keyboard", () =>
  visit({ stack: SAMPLE }, async (page) => {
    assert.match(await text(page, "header"), /add up to as much as possible/);
    assert.equal(await text(page, ".takes .first .coin"), "1 1 7");
    assert.equal(await text(page, ".waiting .coin"), "3 1 7 2");
    await press(page, "Tab", "Tab", "Tab", "Tab", "Enter", "Enter");
    assert.equal(await text(page, ".current .coin"), "1 7");
    assert.match(await text(page, "#line .status"), /The score is 9 to 3/);
  }));

test("the whole of a long line can be reached, and a turn that is cut says so", () =>
  visit({ stack: generated(2000, "uniform") }, async (page) => {
    const { first, second, line } = JSON.parse(xoinc("stack.in", "--line", "--json"));
    await click(page, "End", "#line");
    const [take, ...score] = [line.at(-1), first, second].map((number) => number.toLocaleString("en"));
    assert.match(await text(page, "#line .status"), new RegExp(`takes ${take}. The score is ${score.join(" to ")}`));
    assert.match(await text(page, ".current .more"), /^and [\d,]+ more$/);
  }));

test("a chosen cell stays chosen, with its arithmetic in view", () =>
  visit({ stack: generated(), screen: PHONE, flags: ["--cell", "21,17"] }, async (page) => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok((await isInView(page, ".heat td.chosen")) && (await isInView(page, ".heat .working .best")));
    assert.ok(await isInView(page, ".heat thead th:nth-child(19)"), "the heading has scrolled away");
    await page.tap(".heat td.chosen + td");
    const { x, y } = await page.$eval(".heat td.chosen", (cell) => cell.getBoundingClientRect().toJSON());
    await page.mouse.move(x - 40, y - 30);
    const finger = await page.touchscreen.touchStart(x - 40, y + 60);
    await finger.move(x - 40, y - 20);
    await finger.end();
    assert.match(await text(page, ".heat .working h3"), /^best\[21\]\[18\]/);
  }));

test("a cell lights up what it reads, under either index", () =>
  visit({ stack: SAMPLE, flags: ["--index", "last-take", "--cell", "5,2"] }, async (page) => {
    assert.match(await text(page, ".heat .working .best"), /take 1 → dp\[4\]\[1\] 14 - 5 = 9/);
    await click(page, "limit", ".switch");
    assert.deepEqual(await texts(page, ".heat td.read"), ["5", "10"]);
    await press(page, "Tab", "ArrowDown", "ArrowRight");
    assert.equal(await text(page, ".heat .working h3"), "best[4][3] = 11");
    assert.equal(await text(page, "td:focus"), "11");
  }));

test("the three methods differ in work and in memory", () =>
  visit({ stack: SAMPLE }, async (page) => {
    await click(page, "End", ".filling");
    for (const [method, cost] of Object.entries({ cubic: "35 16", quadratic: "15 16", sweep: "15 6" })) {
      await click(page, method);
      assert.equal(await text(page, ".cost dd"), cost);
    }
    assert.equal(await text(page, ".array span"), "0 2 9 10 13 14");
  }));

test("a cubic step lists every take, and keeps its cell and the winning take in view", () =>
  visit({ stack: generated() }, async (page) => {
    await click(page, "End", ".filling");
    await click(page, "Back", ".filling");
    assert.equal((await texts(page, ".filling .working li")).length, 39);
    assert.ok((await isInView(page, ".filling td.chosen")) && (await isInView(page, ".filling .working .best")));
  }));

test("the sweep reads only cells that its array still holds", async () => {
  for (const [rule, index] of [["k", "limit"], ["2k", "limit"], ["3k", "limit"], ["2k", "last-take"], ["3k", "last-take"]]) {
    await visit({ stack: generated(9), flags: ["--next-limit", rule, "--index", index] }, async (page) => {
      await click(page, "sweep");
      const next = await control(page, "Next", ".filling");
      do {
        await next.evaluate((button) => /** @type {HTMLElement} */ (button).click());
        // The cell just replaced its left neighbour, so that one alone may be gone.
        assert.deepEqual(await texts(page, ".filling td.read.empty, .filling tr:not(:has(.chosen)) td.read.forgotten"), []);
      } while (!/Cell (\d+) of \1:/.test(await text(page, ".filling .status")));
    });
  }
});

test("a page shows only what is true under its rules", async () => {
  await visit({ stack: SAMPLE, flags: ["--rules", "stone-game-2"] }, async (page) => {
    assert.equal((await texts(page, "[type=radio]:disabled")).length, 2);
    assert.equal(await text(page, ".heat thead [scope=col]"), "left sum 2 4 6");
  });
  await visit({ stack: generated(90), flags: ["--rules", "stone-game-2"] }, async (page) => {
    assert.match(await text(page, "#landscape p"), /can fall as well as rise/);
  });
  await visit({ stack: SAMPLE, flags: ["--rules", "stone-game-3"] }, async (page) => {
    assert.equal(await text(page, ".heat thead [scope=col]"), "left sum 3");
  });
});

test("--cell is worked through on a large stack", () =>
  visit({ stack: generated(500, "equal"), flags: ["--cell", "4,4"] }, async (page) => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.equal(await text(page, "#cell h3"), "best[4][4] = 400000");
    assert.ok(await isInView(page, "#cell .best"));
  }));

test("after Back the controls and the page agree", () =>
  visit({ stack: SAMPLE }, async (page) => {
    for (const words of ["last take", "sweep"]) await click(page, words);
    await click(page, "Next", ".filling");
    save("other.html", "<!doctype html><title>Elsewhere</title>");
    await page.goto(addressOf("other.html"));
    await page.evaluate(() => void setTimeout(() => history.back()));
    await page.waitForSelector(".method");
    assert.equal(await text(page, "label:has(:checked)"), "last take sweep");
    assert.match(await text(page, ".filling .status"), /^Cell 1 of 9: dp/);
  }));

test("a file's name stays text, and large totals stay exact", () => {
  const name = "<img src=x onerror=alert(1)>&amp;.in";
  return visit({ stack: "2 9007199254740992 1", name, flags: ["--cell", "2,2"] }, async (page) => {
    assert.equal(await text(page, "h1"), name);
    assert.equal(await text(page, ".heat .working h3"), "best[2][2] = 9007199254740993");
  });
});

test("every page fits a phone and a desktop, in light and dark", async () => {
  const stacks = { small: "12 4 9 2 6 1 8 8 3 25 5 7 2", table: generated(24), large: generated(100_000, "uniform") };
  for (const [kind, stack] of Object.entries(stacks)) {
    for (const screen of [{ isDark: false }, { ...PHONE, isDark: true }]) {
      await visit({ stack, screen }, (page) => inspect(page, `page-${kind}-${screen.isDark ? "phone" : "desk"}`, screen));
    }
  }
});
