// Drives the pages of `xoinc explain --html` in headless Chromium.
//
// XOINC names the binary, CHROMIUM the browser, and SCREENSHOTS a folder to keep pictures in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const SAMPLE = "5 1 3 1 7 2";
const binary = process.env.XOINC ?? fileURLToPath(new URL("../../target/release/xoinc", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "xoinc-pages-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(...args: string[]) => string} */
const xoinc = (...args) => execFileSync(binary, args, { cwd: folder, stdio: "pipe" }).toString();

/**
 * Opens the page for a stack, and fails if it logs an error or loads anything.
 * @param {{stack: string, name?: string, flags?: string[], view?: object}} options
 * @param {(page: Page) => Promise<void>} use
 */
async function visit({ stack, name = "stack.in", flags = [], view = {} }, use) {
  writeFileSync(join(folder, name), stack);
  xoinc("explain", name, "--html", "page.html", ...flags);
  const url = pathToFileURL(join(folder, "page.html")).href;
  const page = await browser.newPage(view);
  /** @type {string[]} */
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url() === url || trouble.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(trouble, []);
}

/** @type {(page: Page, selector: string) => Promise<string[]>} */
const texts = (page, selector) => page.locator(selector).allTextContents();

/** @type {(page: Page, selector: string) => Promise<string>} */
const text = async (page, selector) => (await texts(page, selector)).join(" ");

test("the line of play steps by keyboard", () =>
  visit({ stack: SAMPLE }, async (page) => {
    assert.equal(await text(page, ".takes .first .coin"), "1 1 7");
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    assert.equal(await text(page, ".waiting .coin"), "1 3 1 7 2");
    for (const key of ["Tab", "Tab", "Enter", "Enter", "Enter"]) await page.keyboard.press(key);
    assert.equal(await text(page, ".current .coin"), "1 7");
    assert.match(await text(page, "#line .status"), /The score is 9 to 3/);
  }));

test("a cell lights up what it reads, by pointer and by keyboard", () =>
  visit({ stack: SAMPLE }, async (page) => {
    await page.locator("#table tbody tr").first().locator("td").nth(1).hover();
    assert.equal(await text(page, ".working h3"), "best[5][2] = 9");
    assert.deepEqual(await texts(page, "#table td.read"), ["5", "10"]);
    assert.match(await text(page, ".working .best"), /take 1 → best\[4\]\[2\] 14 − 5 = 9/);

    await page.locator("#line [type=range]").focus();
    for (const key of ["Tab", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    assert.equal(await text(page, ".working h3"), "best[4][3] = 11");
    assert.equal(await text(page, "td:focus"), "11");
  }));

test("the three methods differ in work and in memory", () =>
  visit({ stack: SAMPLE }, async (page) => {
    await page.locator("#filling").getByRole("button", { name: "End" }).click();
    for (const [method, cost] of Object.entries({ cubic: "35 16", quadratic: "15 16", sweep: "15 6" })) {
      await page.getByRole("radio", { name: method }).check();
      assert.equal(await text(page, ".cost dd"), cost);
    }
    assert.equal(await text(page, ".array span"), "0 2 9 10 13 14");
  }));

test("the sweep reads only cells that its array still holds", async () => {
  for (const rule of ["k", "2k", "3k"]) {
    const stack = xoinc("generate", "--count", "9");
    await visit({ stack, flags: ["--next-limit", rule] }, async (page) => {
      await page.getByRole("radio", { name: "sweep" }).check();
      await page.locator("#filling [type=range]").focus();
      for (let step = 0; step < 45; step++) {
        await page.keyboard.press("ArrowRight");
        // The cell just replaced its left neighbour, so that one alone may be gone.
        const lost = await texts(page, "#filling td.read.empty, #filling tr:not(:has(.chosen)) td.read.forgotten");
        assert.deepEqual(lost, []);
      }
      assert.match(await text(page, "#filling .status"), /Cell 45 of 45/);
    });
  }
});

test("methods that the rules forbid cannot be chosen", () =>
  visit({ stack: SAMPLE, flags: ["--rules", "stone-game-2"] }, async (page) => {
    assert.equal(await page.locator("[type=radio]:disabled").count(), 2);
  }));

test("a file's name stays text, and large totals stay exact", () => {
  const name = "<img src=x onerror=alert(1)>&amp;.in";
  return visit({ stack: "2 9007199254740992 1", name, flags: ["--cell", "2,2"] }, async (page) => {
    assert.equal(await text(page, "h1"), name);
    assert.equal(await text(page, ".working h3"), "best[2][2] = 9007199254740993");
  });
});

test("every page fits a phone and a desktop, in light and dark", async () => {
  const stacks = {
    small: "12 4 9 2 6 1 8 8 3 25 5 7 2",
    table: xoinc("generate", "--count", "40", "--shape", "signed"),
    large: xoinc("generate", "--count", "100000"),
  };
  for (const [kind, stack] of Object.entries(stacks)) {
    for (const [width, colorScheme] of [[1100, "light"], [360, "dark"]]) {
      await visit({ stack, view: { viewport: { width, height: 800 }, colorScheme } }, async (page) => {
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        const paper = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        assert.equal(Number(paper.match(/\d+/)) < 128, colorScheme === "dark");
        assert.equal(await page.getByRole("img").count(), kind === "large" ? 3 : 0);
        if (process.env.SCREENSHOTS) {
          const path = join(process.env.SCREENSHOTS, `${kind}-${colorScheme}.png`);
          await page.screenshot({ path, fullPage: true });
        }
      });
    }
  }
});
