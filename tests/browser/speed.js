// Times the web page beside the command on a million coins, and checks that their totals agree.
//
// Run with `node tests/browser/speed.js`. It is a benchmark, and no part of the tests.

import assert from "node:assert/strict";
import { test } from "node:test";

import { open, save, text, xoinc } from "./harness.js";

const APP = new URL("../../web/dist/index.html", import.meta.url).href;
const ROUNDS = 5;

test("a million coins, from a file to the total and the line", async (context) => {
  const file = save("million.in", xoinc("generate", "--count", "1000000"));
  const best = { command: Infinity, page: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    let started = performance.now();
    const { first } = JSON.parse(xoinc(file, "--line", "--json"));
    best.command = Math.min(best.command, performance.now() - started);
    await open(APP, {}, async (page) => {
      await page.waitForSelector("body[aria-busy=false]");
      const chooser = await page.$("input#file");
      started = performance.now();
      await chooser?.uploadFile(file);
      await page.waitForSelector(`#score [data-total="${first}"]`);
      best.page = Math.min(best.page, performance.now() - started);
      await page.waitForSelector("body[aria-busy=false]");
      assert.ok((await text(page, "#score")).includes("1,000,000 coins"));
    });
  }
  context.diagnostic(`command ${best.command.toFixed(0)} ms, page ${best.page.toFixed(0)} ms, ratio ${(best.page / best.command).toFixed(1)}`);
});
