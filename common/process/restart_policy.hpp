// When a bot's program that has failed is started again.
#pragma once

#include <algorithm>
#include <chrono>

namespace ghost::process {

/// A bot is given up when it has failed so often with no reply in between.
inline constexpr int max_failures_in_a_row = 10;

/// Where it is never given up, it is then tried this often.
inline constexpr std::chrono::minutes slow_retry{1};

/// Doubles from 20 ms to 1 s.
constexpr std::chrono::milliseconds restart_delay(int failures_in_a_row) {
  return std::chrono::milliseconds{std::min(10 << failures_in_a_row, 1000)};
}

}  // namespace ghost::process
