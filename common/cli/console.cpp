#include "common/cli/console.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

namespace ghost::cli {
namespace {

using std::chrono::steady_clock;

/// Reads byte by byte, because a buffer would hide typed-ahead lines from `poll`.
std::optional<std::string> read_line(steady_clock::time_point deadline,
                                     const std::function<bool()>& is_stopping) {
  constexpr std::size_t longest_line = 1000;
  std::string line;
  while (!is_stopping()) {
    const bool has_time = steady_clock::now() < deadline;
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, has_time ? 10 : 0) <= 0) {
      if (has_time) continue;
      break;
    }
    char typed = 0;
    if (read(STDIN_FILENO, &typed, 1) <= 0) return line.empty() ? std::string{end_of_input} : line;
    if (typed == '\n') return line;
    if (line.size() == longest_line && !has_time) break;
    if (line.size() < longest_line) line += typed;
  }
  return std::nullopt;
}

}  // namespace

Console terminal(std::function<bool()> is_stopping) {
  return {[](std::string_view text) { fmt::print(stderr, "{}", text); },
          [is_stopping = std::move(is_stopping)](std::chrono::microseconds time) {
            return read_line(steady_clock::now() + time, is_stopping);
          }};
}

}  // namespace ghost::cli
