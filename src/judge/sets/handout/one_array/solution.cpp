// Let f(left, limit) be what the player to move collects when `left` coins remain and up to
// `limit` may be taken. Every coin goes to someone, so a take of k is worth
//
//     sum[left] - f(left - k, FACTOR * k).
//
// That cell and the cell (left, k) have the same "step", (FACTOR - 1) * left + k. So if we fill
// the cells in order of step, each is read just as it is made, and one number for each row is
// enough. The time is O(N^2), and the memory is O(N).

#include <algorithm>
#include <iostream>
#include <limits>
#include <vector>

using Total = long long;

const long long FIRST_LIMIT = 2;
const long long FACTOR = 2; // After a take of k, the limit is FACTOR * k.

int main() {
  long long n;
  std::cin >> n;
  std::vector<Total> sum(n + 1, 0); // Of the bottom 0, 1, 2, ... coins.
  for (long long left = n; left >= 1; left--)
    std::cin >> sum[left];
  for (long long left = 1; left <= n; left++)
    sum[left] += sum[left - 1];

  std::vector<Total> best(n + 1, std::numeric_limits<Total>::min());
  best[0] = 0;
  for (long long step = FACTOR; step <= (FACTOR - 1) * n + FIRST_LIMIT; step++) {
    // These are the rows in which the step's take is from 1 to `left`.
    long long first = (step + FACTOR - 1) / FACTOR;
    long long last = std::min(n, (step - 1) / (FACTOR - 1));
    for (long long left = first; left <= last; left++) {
      long long take = step - (FACTOR - 1) * left;
      best[left] = std::max(best[left], sum[left] - best[left - take]);
    }
  }
  std::cout << best[n] << "\n";
}
