// What LeetCode supplies to a C++ file: the standard library, and a caller for its method.
#pragma once

#include <bits/stdc++.h>

namespace xoinc {

using Coins = std::vector<int>;

// Calls the method for each stack of the input. The results go to a file, so that the solution
// may print what it likes.
template <typename Method> int drive(Method method) {
  std::ofstream output(std::getenv("OUTPUT_PATH"));
  std::size_t count = 0;
  if (std::getenv("XOINC_COUNTS_GAMES") != nullptr) {
    std::cin >> count;
  }
  while (std::cin >> count) {
    Coins coins(count);
    for (int &coin : coins) {
      std::cin >> coin;
    }
    output << std::boolalpha << method(coins) << std::endl;
  }
  return 0;
}

} // namespace xoinc

using namespace std;
