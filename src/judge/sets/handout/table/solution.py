# best[left][limit] is what the player to move collects when `left` coins remain and up to `limit`
# may be taken. Every coin goes to someone, so a take is worth the sum of the coins that remain,
# less what the opponent collects from there on.

import sys
from itertools import accumulate

FIRST_LIMIT = 2
FACTOR = 2  # After a take of k, the limit is FACTOR * k + OFFSET.
OFFSET = 0
WIDEST_LIMIT = 2000
LIMIT_NEVER_FALLS = False
HAS_SEVERAL_GAMES = False


def solve(coins: list[int]) -> int:
    best = [[0]]

    def reply(left: int, limit: int) -> int:
        return best[left][limit if limit < left else left]

    for left, total in enumerate(accumulate(reversed(coins)), 1):
        limits = range(1, min(left, WIDEST_LIMIT) + 1)
        if LIMIT_NEVER_FALLS:
            # The limit changes what a take is worth, so each cell tries every take.
            row = [
                total - min(reply(left - k, max(limit, FACTOR * k)) for k in range(1, limit + 1))
                for limit in limits
            ]
        else:
            # Each cell is the better of the cell before and of one new take.
            row = list(
                accumulate((total - reply(left - k, FACTOR * k + OFFSET) for k in limits), max)
            )
        best.append([0, *row])
    return reply(len(coins), FIRST_LIMIT)


def main() -> None:
    numbers = map(int, sys.stdin.read().split())
    for _ in range(next(numbers) if HAS_SEVERAL_GAMES else 1):
        print(solve([next(numbers) for _ in range(next(numbers))]))


main()
