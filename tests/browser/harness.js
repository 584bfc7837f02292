// Opens pages in a real browser, from disk or from the command.
//
// BROWSER is chrome or firefox, XOINC names the binary, and SCREENSHOTS a folder for pictures.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {{width?: number, isDark?: boolean, hasTouch?: boolean}} Screen */

export const isFirefox = process.env.BROWSER === "firefox";
export const PHONE = { width: 360, hasTouch: true };

const binary = process.env.XOINC ?? fileURLToPath(new URL("../../target/release/xoinc", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "xoinc-pages-"));
const axe = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** Firefox takes its theme when it starts, so there is a browser for each. */
const browsers = new Map();

/** @type {(isDark: boolean) => Promise<import("puppeteer-core").Browser>} */
function browserFor(isDark) {
  const names = isFirefox ? "firefox-esr firefox" : "chromium google-chrome";
  const launch = () =>
    puppeteer.launch({
      browser: isFirefox ? "firefox" : "chrome",
      executablePath: execFileSync("sh", ["-c", `which ${names} | head -1`]).toString().trim(),
      // Chromium's sandbox does not start for root, as in CI. Only our own pages are opened.
      args: isFirefox ? [] : ["--no-sandbox", "--disable-quic", `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`],
      extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1 },
    });
  if (!browsers.has(isDark)) browsers.set(isDark, launch());
  return browsers.get(isDark);
}

after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
  rmSync(folder, { recursive: true });
});

/** @type {(...args: string[]) => string} Exit code 1 only says that something is wrong in what it was given. */
export function xoinc(...args) {
  const { status, stdout, stderr } = spawnSync(binary, args, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout;
}

/** @returns {Promise<string>} The address of a page that is served until the tests end. */
export async function serve() {
  const command = spawn(binary, ["page", "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  after(() => command.kill());
  return String(await once(command.stdout, "data")).trim();
}

/** @type {(name: string, contents: string | Buffer) => string} Returns its path. */
export function save(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** @type {(name: string) => string} */
export const addressOf = (name) => pathToFileURL(join(folder, name)).href;

/**
 * Opens a page, and fails if it throws, logs an error or loads anything from elsewhere.
 * @type {(address: string, screen: Screen, use: (page: Page) => Promise<void>) => Promise<void>}
 */
export async function open(address, { width = 1100, isDark = false, hasTouch = false }, use) {
  const page = await (await browserFor(isDark)).newPage();
  /** @type {string[]} */
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(String(error)));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  /** @param {string} url */
  const isOwn = (url) => /^(file:.*\.html|blob:|data:)/.test(url) || url.startsWith(address.split("#")[0]);
  page.on("request", (request) => isOwn(request.url()) || trouble.push(request.url()));
  await page.setViewport({ width, height: 740, hasTouch: hasTouch && !isFirefox });
  try {
    await page.goto(address);
    await use(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(trouble, []);
}

/** @type {(page: Page, selector: string) => Promise<string[]>} Of the matches that are shown. */
export const texts = (page, selector) =>
  page.$$eval(selector, (found) => found.filter((part) => part.checkVisibility()).map((part) => part.textContent ?? ""));

/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = async (page, selector) => (await texts(page, selector)).join(" ");

/** The first shown button or label within `scope` whose text has `words`. */
export async function control(/** @type {Page} */ page, /** @type {string} */ words, scope = "body") {
  const found = await page.evaluateHandle(
    (words, scope) =>
      [...document.querySelectorAll(`${scope} :is(button, label, summary)`)].find(
        (part) => part.checkVisibility() && part.textContent?.includes(words),
      ),
    words,
    scope,
  );
  const element = /** @type {import("puppeteer-core").ElementHandle} */ (found.asElement());
  assert.ok(element, `nothing says "${words}"`);
  return element;
}

/** @type {(page: Page, ...keys: import("puppeteer-core").KeyInput[]) => Promise<void>} */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @type {(page: Page, selector: string) => Promise<boolean>} Whether its middle can be seen. */
export const isInView = (page, selector) =>
  page.$$eval(selector, (found) => {
    const part = found.find((part) => part.checkVisibility());
    const { x, y, width, height } = part?.getBoundingClientRect() ?? new DOMRect(-9, -9);
    return part?.contains(document.elementFromPoint(x + width / 2, y + height / 2)) ?? false;
  });

/** Checks the width, the theme, the touch targets and accessibility, and keeps a picture. */
export async function inspect(/** @type {Page} */ page, /** @type {string} */ name, { isDark = false }) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
  const seen = await page.evaluate(() => ({
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    isDark: Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) < 128,
    small: [...document.querySelectorAll("button, fieldset label, select, summary, .heat [data-cell]")]
      .filter((part) => part.checkVisibility() && part.getBoundingClientRect().height < 43)
      .map((part) => part.textContent),
    hasOtherMinus: document.body.innerText.includes("−"),
  }));
  assert.deepEqual(seen, { overflow: 0, isDark, small: [], hasOtherMinus: false }, name);
  await page.evaluate(`${axe}; null`);
  const faults = "axe.run().then((scan) => scan.violations.map((fault) => `${fault.id}: ${fault.nodes[0].html}`))";
  assert.deepEqual(await page.evaluate(faults), [], name);
}
