// What LeetCode supplies to a C++ file: the standard library, and a caller for its method.
#pragma once

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <iostream>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

namespace xoinc {

using Coins = std::vector<int>;

// The result goes to a file, so that the solution may print what it likes.
template <typename Method> int drive(Method method) {
  std::size_t count = 0;
  std::cin >> count;
  Coins coins(count);
  for (int &coin : coins) {
    std::cin >> coin;
  }
  const auto result = method(coins);
  std::ofstream(std::getenv("OUTPUT_PATH")) << std::boolalpha << result << '\n';
  return 0;
}

} // namespace xoinc

using namespace std;
