# Let f(left, limit) be what the player to move collects when `left` coins remain and up to
# `limit` may be taken. Every coin goes to someone, so a take of k is worth
#
#     sums[left] - f(left - k, FACTOR * k).
#
# That cell and the cell (left, k) have the same "step", (FACTOR - 1) * left + k. So if we fill
# the cells in order of step, each is read just as it is made, and one number for each row is
# enough. The time is O(N^2), and the memory is O(N).

import sys
from itertools import accumulate

FIRST_LIMIT = 2
FACTOR = 2  # After a take of k, the limit is FACTOR * k.


def main() -> None:
    n, *coins = map(int, sys.stdin.read().split())
    sums = [0, *accumulate(reversed(coins))]  # Of the bottom 0, 1, 2, ... coins.

    # A row keeps the least that the opponent can be left with, and the total that follows from it.
    least = [2**63] * (n + 1)
    best = [0] * (n + 1)
    for step in range(FACTOR, (FACTOR - 1) * n + FIRST_LIMIT + 1):
        # These are the rows in which the step's take is from 1 to `left`.
        first = (step + FACTOR - 1) // FACTOR
        last = min(n, (step - 1) // (FACTOR - 1))
        for left, after in enumerate(
            range(FACTOR * first - step, FACTOR * last - step + 1, FACTOR), first
        ):
            reply = best[after]
            if reply < least[left]:
                least[left] = reply
                best[left] = sums[left] - reply
    print(best[n])


main()
