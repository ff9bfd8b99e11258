// What the benchmarks of whole programs share: clocks, medians, a process's use, and verdicts.
#pragma once

#include <algorithm>
#include <chrono>
#include <fstream>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/random.hpp"
#include "tests/support/commands.hpp"

namespace ghost::test {

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

inline double seconds_for(const auto& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

/// A line of a running process's status, such as "VmHWM:", in KiB.
inline double status_kib(const Process& process, std::string_view key) {
  std::ifstream status{fmt::format("/proc/{}/status", process.pid())};
  for (std::string word; status >> word && word != key;) continue;
  double kib = 0;
  if (status >> kib) return kib;
  throw std::runtime_error{"a process ended before it was measured"};
}

/// Distinct, and about as branching as a real language's.
inline std::string made_up_words(std::size_t count) {
  constexpr std::string_view letters = "eeeeetttaaaooiinnssrrhhlldcumfpgwybvk";
  Random random{count};
  std::string text;
  for (std::size_t word = 0; word < count; ++word) {
    for (int length = 1 + random.below(5); length > 0; --length)
      text += letters[random.below(letters.size())];
    for (std::size_t rest = word, digit = 0; digit < 5; ++digit, rest /= 26)
      text += static_cast<char>('a' + rest % 26);
    text += '\n';
  }
  return text;
}

inline void show(std::string_view what, double figure, std::string_view unit) {
  fmt::print("{:<66}{:>10.{}f} {}\n", what, figure, figure < 100 ? 2 : 0, unit);
  std::fflush(stdout);
}

inline void show_at_most(std::string_view what, double figure, double target,
                         std::string_view unit) {
  show(what, figure,
       fmt::format("{:<6} at most {}: {}", unit, target, figure <= target ? "met" : "MISSED"));
}

inline void show_at_least(std::string_view what, double figure, double target,
                          std::string_view unit) {
  show(what, figure,
       fmt::format("{:<6} at least {}: {}", unit, target, figure >= target ? "met" : "MISSED"));
}

inline int run_benchmark(const auto& benchmark) try {
  benchmark();
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}

}  // namespace ghost::test
