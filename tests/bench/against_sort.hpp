// The cost of a whole `analyze` process, set against that of sorting its word list.
#pragma once

#include "tests/bench/costs.hpp"

namespace ghost::test {

/// Both programs of a comparison start through `env`, so that they pay the same for it.
inline Words sorting(const std::string& list) {
  return command("env LC_ALL=C sort --parallel=1 -o /dev/null", {list});
}

inline Words analyzing(const std::string& list, std::string_view options) {
  Words line = command(fmt::format("analyze {} --words", options), {list});
  line.insert(line.begin(), {"env", program_file("ghost-bot")});
  return line;
}

/// Shows both times, and returns the analysis's cost with its time as a ratio to the sort's.
inline Cost against_sort(const std::string& list, std::string_view options, int repeats) {
  const auto [sorted, solved] = compare(sorting(list), analyzing(list, options), repeats);
  show(fmt::format("analyze {}", options), 1000 * solved.seconds, "ms");
  show("  sort", 1000 * sorted.seconds, "ms");
  return {solved.seconds / sorted.seconds, solved.kib};
}

}  // namespace ghost::test
