// The page as `xoinc page` serves it, with the real judge behind it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { choose, retype, settled, totals } from "./app.js";
import { PHONE, inspect, isInView, open, press, save, serve, text, xoinc } from "./harness.js";
import { LEETCODE, WRONG, check, outcome, startCheck } from "./programs.js";

const [address, friendsAddress] = [await serve(), await serve()];

const FAULTY_SITE_FILE = LEETCODE.replace("(1, 2, 3)", "(1, 2)");

test("a program is checked by keyboard, told what the command tells, and mended in place", () =>
  open(address, {}, async (page) => {
    await page.type("#source", FAULTY_SITE_FILE);
    await press(page, "Tab", "Enter");
    const said = await outcome(page);
    save("solution.py", FAULTY_SITE_FILE);
    const { coins, got } = JSON.parse(xoinc("check", "solution.py", "--json", "--reveal", "stack"));
    assert.deepEqual([await text(page, "#report .coin"), await text(page, "#report .bad dd")], [coins.join(" "), got]);
    assert.match(said, /^WA.*probably on line 5/s);
    assert.deepEqual([await text(page, ".faulty"), said.includes("(1, 2, 3)"), said.includes("--")], ["5", false, false]);
    await choose(page, "Show the change");
    assert.match(await text(page, "ins"), /\(1, 2, 3\)/);
    await inspect(page, "program-desk", {});

    await choose(page, "Play it");
    assert.equal(await text(page, "#stack .coin"), coins.join(" "));
    assert.match(await text(page, "#score"), /Stone Game III asks for is (Alice|Bob|Tie)/);
    assert.match(await text(page, "#play"), /Your turn/);
    await page.evaluate(() => history.back());
    await page.waitForSelector("#program:not([hidden]) ins");
    assert.match(await check(page, LEETCODE), /^AC/);
    await page.reload();
    await settled(page);
    assert.equal(await page.$eval("textarea#source", (box) => box.value), LEETCODE);
  }));

test("on a phone the verdict comes into view before the search has ended, and Cancel keeps it", () =>
  open(address, { ...PHONE, isDark: true }, async (page) => {
    await startCheck(page, WRONG);
    await page.waitForSelector("#program[data-running=true] #report .coin", { timeout: 60_000 });
    assert.ok(await isInView(page, "[data-verdict=WA]"));
    await page.click("#cancel-check");
    assert.match(await outcome(page), /^WA.*Stopped/s);
    await inspect(page, "program-phone", { isDark: true });
  }));

test("a file keeps its name, what it prints stays text, and an unknown language is asked for", () =>
  open(address, {}, async (page) => {
    const source = "\ufeffprint('<img src=x>')\r\nraise ValueError('<img src=y>')\r\n";
    await (await page.$("input#program-file"))?.uploadFile(save("mine.py", Buffer.from(source, "utf16le")));
    await page.waitForFunction(() => document.querySelector("textarea")?.value.startsWith("print"));
    await page.click("#check");
    assert.match(await outcome(page), /^RE.*<img src=x>.*mine\.py:2/s);
    assert.equal((await page.$$("img")).length, 0);
    await page.$eval("textarea#source", (box) => (box.focus(), box.select()));
    await page.keyboard.type("hello");
    await page.click("#check");
    assert.match(await outcome(page), /^It is not clear which language/);
  }));

test("games are solved, and Share holds no secret and opens in a friend's copy", () =>
  open(address, {}, async (page) => {
    await choose(page, "Solve and learn");
    await retype(page, "coins", "[4, 9, 2]");
    await choose(page, "Share");
    await page.waitForSelector("#shared:not([hidden])");
    const link = await page.$eval("#shared input", (box) => box.value);
    assert.deepEqual([await totals(page), link], ["13 2", "#coins=%5B4%2C+9%2C+2%5D&count=ask"]);
    await open(friendsAddress + link, {}, async (friend) => {
      await settled(friend);
      assert.equal(await totals(friend), "13 2");
    });
  }));
