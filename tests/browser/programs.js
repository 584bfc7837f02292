// Programs that the tests of the tab for a program paste, and the steps that they share.

import { text } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

export const RIGHT = `import sys
from functools import lru_cache
sys.setrecursionlimit(10**6)

n, *coins = map(int, sys.stdin.read().split())
rest = [0] * (n + 1)
for i in range(n - 1, -1, -1):
    rest[i] = rest[i + 1] + coins[i]

@lru_cache(None)
def best(i, last):
    if i + 2 * last >= n:
        return rest[i]
    return rest[i] - min(best(i + k, k) for k in range(1, 2 * last + 1))

print(best(0, 1))
`;

/** Its fault is on line 14. */
export const WRONG = RIGHT.replace("best(i + k, k)", "best(i + k, max(last, k))");

export const LEETCODE = `class Solution:
    def stoneGameIII(self, values: List[int]) -> str:
        leads = [0] * (len(values) + 3)
        for i in reversed(range(len(values))):
            leads[i] = max(sum(values[i:i + k]) - leads[i + k] for k in (1, 2, 3))
        return "Alice" if leads[0] > 0 else "Bob" if leads[0] < 0 else "Tie"
`;

/** @type {(page: Page, source: string) => Promise<void>} */
export async function startCheck(page, source) {
  await page.$eval("textarea#source", (box, source) => {
    box.value = source;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }, source);
  await page.click("#check");
}

/** @type {(page: Page) => Promise<string>} Waits for the end of a check, and gives all that it says. */
export async function outcome(page) {
  await page.waitForSelector("#program[data-running=false]", { timeout: 150_000 });
  return (await text(page, "#report, #check-trouble")).trim();
}

/** @type {(page: Page, source: string) => Promise<string>} */
export const check = (page, source) => startCheck(page, source).then(() => outcome(page));
