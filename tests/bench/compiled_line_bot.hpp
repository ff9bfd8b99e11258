// A compiled line bot, which a benchmark's own program becomes when it is started as one.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include <fmt/format.h>

#include "engine/text/strings.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::test {

inline constexpr std::string_view line_bot_flag = "--as-line-bot";

/// The bot keeps the processor busy for `work` before each answer.
inline std::string line_bot_command(std::chrono::nanoseconds work = {}) {
  return fmt::format("'{}' {} {}", std::filesystem::read_symlink("/proc/self/exe").string(),
                     line_bot_flag, work.count());
}

/// Takes the argument that follows `line_bot_flag`.
inline int play_as_line_bot(const std::string& work_ns) {
  using Clock = std::chrono::steady_clock;
  const std::chrono::nanoseconds work{std::stoll(work_ns)};
  const std::string text =
      read_file(std::getenv("GHOST_WORDS"));  // NOLINT(*-mt-unsafe): one thread
  const std::vector<std::string_view> words = split(text, "\n");
  for (std::string line; std::getline(std::cin, line);) {
    for (const auto until = Clock::now() + work; Clock::now() < until;) continue;
    const std::vector<std::string_view> fields = split(line, " ");
    const std::string_view sequence = fields[1] == "-" ? "" : fields[1];
    const auto nearest = std::ranges::lower_bound(words, sequence);
    const std::string_view word =
        nearest != words.end() && nearest->starts_with(sequence) ? *nearest : "";
    const std::string_view move =
        word.size() > sequence.size() ? word.substr(sequence.size(), 1) : "!";
    fmt::print("{}\n", fields[0] == "word" ? word : move);
  }
  return 0;
}

}  // namespace ghost::test
