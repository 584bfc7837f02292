// Steps that the tests of the built web page share.

import { control, open, save, text } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

export const APP = new URL("../../web/dist/index.html", import.meta.url).href;
export const PYTHON_APP = new URL("python.html", APP).href;

/** @type {(page: Page) => Promise<unknown>} */
export const settled = (page) => page.waitForSelector("body[aria-busy=false]", { timeout: 120_000 });

/** @type {(state: Record<string, string>, use: (page: Page) => Promise<void>, screen?: object) => Promise<void>} */
export const visit = (state, use, screen = {}) =>
  open(`${APP}#${new URLSearchParams(state)}`, screen, (page) => settled(page).then(() => use(page)));

/** @type {(page: Page, words: string, how?: "click" | "tap") => Promise<void>} */
export async function choose(page, words, how = "click") {
  await (await control(page, words))[how]();
  await settled(page);
}

/** @type {(page: Page, id: string, words: string) => Promise<void>} */
export async function retype(page, id, words) {
  await page.$eval(`textarea#${id}`, (box) => (box.focus(), box.select()));
  await page.keyboard.type(words);
  await settled(page);
}

/** @type {(page: Page, id: string, words: string) => Promise<void>} */
export async function paste(page, id, words) {
  await page.$eval(`textarea#${id}`, (box, words) => {
    const event = new Event("paste", { cancelable: true });
    Object.assign(event, { clipboardData: { getData: () => words } });
    if (!box.dispatchEvent(event)) return;
    box.value = words;
    box.dispatchEvent(new Event("input"));
  }, words);
  await settled(page);
}

/** @type {(page: Page, name: string, contents: string | Buffer) => Promise<void>} */
export async function openFile(page, name, contents) {
  await page.evaluate(() => (document.body.ariaBusy = null));
  await (await page.$("input#file"))?.uploadFile(save(name, contents));
  await settled(page);
}

/** @type {(page: Page) => Promise<string>} */
export const totals = async (page) => (await text(page, "#score dd")).replaceAll(",", "");
