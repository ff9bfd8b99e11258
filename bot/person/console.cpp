#include "bot/person/console.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include "bot/session/line_splitter.hpp"

namespace ghost::bot {
namespace {

/// The event loop would make the terminal non-blocking for the shell too, so this polls. It reads
/// byte by byte, and so takes no more than one line.
std::optional<std::string> read_line(LineSplitter& input) {
  std::optional<std::string> line;
  pollfd waiting{STDIN_FILENO, POLLIN, 0};
  for (std::size_t bytes = 0; !line && bytes < LineSplitter::max_line_bytes; ++bytes) {
    if (poll(&waiting, 1, 0) <= 0) break;
    char typed = 0;
    if (read(STDIN_FILENO, &typed, 1) <= 0) {
      line = input.take_partial();
      return line->empty() ? "/quit" : line;
    }
    input.feed({&typed, 1}, [&](std::string_view whole) { line = whole; });
  }
  return line;
}

}  // namespace

Console terminal() {
  return {[](std::string_view text) { fmt::print(stderr, "{}", text); },
          [input = LineSplitter{}]() mutable { return read_line(input); }};
}

}  // namespace ghost::bot
