// best[left][limit] is what the player to move collects when `left` coins remain and up to `limit`
// may be taken. Every coin goes to someone, so a take is worth the sum of the coins that remain,
// less what the opponent collects from there on.

#include <algorithm>
#include <iostream>
#include <limits>
#include <vector>

using Total = long long;

const long long FIRST_LIMIT = 2;
const long long FACTOR = 2; // After a take of k, the limit is FACTOR * k + OFFSET.
const long long OFFSET = 0;
const long long WIDEST_LIMIT = 2000;
const bool LIMIT_NEVER_FALLS = false;
const bool HAS_SEVERAL_GAMES = false;

Total solve(const std::vector<Total> &coins) {
  long long n = coins.size();
  std::vector<std::vector<Total>> best(n + 1, std::vector<Total>(1, 0));
  Total sum = 0;
  for (long long left = 1; left <= n; left++) {
    sum += coins[n - left];
    best[left].assign(std::min(left, WIDEST_LIMIT) + 1, std::numeric_limits<Total>::min());
    for (long long limit = 1; limit <= std::min(left, WIDEST_LIMIT); limit++) {
      // The cell before has tried the smaller takes, unless the limit changes what they are worth.
      if (!LIMIT_NEVER_FALLS)
        best[left][limit] = best[left][limit - 1];
      for (long long take = LIMIT_NEVER_FALLS ? 1 : limit; take <= limit; take++) {
        long long next = std::max(FACTOR * take + OFFSET, LIMIT_NEVER_FALLS ? limit : 0);
        Total reply = best[left - take][std::min(next, left - take)];
        best[left][limit] = std::max(best[left][limit], sum - reply);
      }
    }
  }
  return best[n][std::min(FIRST_LIMIT, n)];
}

int main() {
  int games = 1;
  if (HAS_SEVERAL_GAMES)
    std::cin >> games;
  for (int game = 0; game < games; game++) {
    int n;
    std::cin >> n;
    std::vector<Total> coins(n);
    for (Total &coin : coins)
      std::cin >> coin;
    std::cout << solve(coins) << "\n";
  }
}
