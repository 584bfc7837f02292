// Stands in for GCC's <bits/stdc++.h>, which judges have and Apple's compiler lacks.
#ifndef XOINC_STDCPP
#define XOINC_STDCPP

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <cctype>
#include <cfloat>
#include <chrono>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <deque>
#include <forward_list>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <random>
#include <regex>
#include <set>
#include <sstream>
#include <stack>
#include <stdexcept>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <valarray>
#include <vector>

#if __cplusplus >= 201703L
#include <any>
#include <optional>
#include <string_view>
#include <variant>
#endif

#if __cplusplus >= 202002L && __has_include(<ranges>)
#include <bit>
#include <numbers>
#include <ranges>
#include <span>
#endif

// Contest programs often use this helper of GCC's own library.
#ifndef __GLIBCXX__
namespace std {
template <typename Number> constexpr int __lg(Number number) {
  return 63 - __builtin_clzll(static_cast<unsigned long long>(number));
}
} // namespace std
#endif

#endif
