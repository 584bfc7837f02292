// The single file that holds Python, opened from disk.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PYTHON_APP, choose } from "./app.js";
import { PHONE, inspect, open, text } from "./harness.js";
import { LEETCODE, RIGHT, WRONG, check, outcome, startCheck } from "./programs.js";

const DEEP = "import sys, functools\nsys.setrecursionlimit(10**6)\n";

test("a wrong program gets its stack, its mistake and its line, and time is said not to be judged", () =>
  open(PYTHON_APP, PHONE, async (page) => {
    assert.match(await check(page, WRONG), /^WA on test.*Likely mistake.*line 14.*Time and memory were not judged/s);
    assert.equal(await text(page, ".faulty"), "14");
    await inspect(page, "python-phone", {});
    await choose(page, "Open the lesson");
    assert.equal(await text(page, "#stack .coin"), (await page.$$eval("#report .coin", (all) => all.map((coin) => coin.textContent))).join(" "));
  }));

test("right programs pass, however they read, write and recurse", () =>
  open(PYTHON_APP, {}, async (page) => {
    const programs = {
      plain: RIGHT,
      site: LEETCODE,
      descriptor: RIGHT.replace("sys.stdin", "open(0)"),
      files: RIGHT.replace("sys.stdin", "open('xoinc.in')").replace("print(best(0, 1))", "out = open('xoinc.out', 'w')\nprint(best(0, 1), file=out)"),
      thread: RIGHT.replace("print(best(0, 1))", "import threading\nthreading.stack_size(1 << 26)\nthreading.Thread(target=lambda: print(best(0, 1))).start()"),
      threadThatExits: `${RIGHT.replace("print(best(0, 1))", "import threading")}thread = threading.Thread(target=sys.exit)\nthread.start()\nprint(best(0, 1))`,
      lateWriter: `${RIGHT.replace("print(best(0, 1))", "class Late:")}    def __del__(self): print(best(0, 1))\nlate = Late()`,
      deep: `${DEEP}down = functools.cache(lambda depth: depth and down(depth - 1))\ndown(3000)\n${RIGHT}exit()`,
    };
    for (const [name, source] of Object.entries(programs)) assert.match(await check(page, source), /^AC.*of up to 16 coins/, name);
  }));

test("a crash, endless recursion and a typo get their verdicts and lines", () =>
  open(PYTHON_APP, {}, async (page) => {
    assert.match(await check(page, RIGHT.replace("[0] * (n + 1)", "[0] * n")), /^RE.*IndexError.*line 6/s);
    assert.match(await check(page, "def f(n):\n    return f(n + 1)\nf(0)\n"), /^RE.*RecursionError/);
    assert.match(await check(page, RIGHT.replace("import lru_cache", "import lru_cahce")), /^RE.*ImportError/);
    assert.match(await check(page, "n = 1\nprint n\n"), /^CE.*python-2/s);
    assert.equal(await text(page, ".faulty"), "2");
  }));

test("what this page cannot judge gets no verdict, and the next check works", () =>
  open(PYTHON_APP, {}, async (page) => {
    /** @type {[string, RegExp][]} */
    const programs = [
      ["n = 0\nwhile True:\n    n += 1\n", /^No verdict.*line [23].*never ends/],
      ["import itertools\nprint(sum(itertools.count()))\n", /stuck.*no verdict/],
      [`import numpy\n${RIGHT}`, /^No verdict.*numpy/],
      [`${DEEP}def down(n): return n and sum(map(down, [n - 1]))\ndown(50000)\n${RIGHT}`, /[nN]o verdict/],
      [`import array, sys\narray.array("l", [sys.maxsize])\n${RIGHT}`, /^No verdict.*OverflowError/],
      [`from concurrent.futures import ThreadPoolExecutor as Pool\nPool(1).submit(int).result()\n${RIGHT}`, /^No verdict.*threads/],
      ["begin writeln(9) end.", /only Python.*xoinc command/],
      ["#include <iostream>\nint main() {}\n", /only Python.*xoinc command/],
    ];
    for (const [source, said] of programs) {
      assert.match(await check(page, source), said);
      assert.equal(await text(page, "[data-verdict]"), "");
    }
    await startCheck(page, "while True: pass");
    await page.click("#cancel-check");
    assert.match(await outcome(page), /^Stopped/);
    assert.match(await check(page, LEETCODE), /^AC/);
  }));
