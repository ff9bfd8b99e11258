// Opens a file of puzzles, and prints its answers in the contest format or as JSON.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <fmt/format.h>

#include "common/cli/log.hpp"
#include "common/text/json_text.hpp"
#include "engine/text/input_error.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::bot {

/// Warns if the file is empty: that is valid, but usually means that an export failed.
inline TextFile open_puzzles(const std::string& path, const cli::Log& log) {
  TextFile file = TextFile::open(path);
  if (file.peek_filled_line().empty()) log.warning("{}: is empty", file.name());
  return file;
}

struct ContestAnswer {
  std::string line;
  boost::json::object fields;
};

/// Prints each answer that `next` returns. Answers that precede an InputError are still printed.
inline void print_answers(bool json, const std::function<std::optional<ContestAnswer>()>& next) {
  if (!json) {
    while (const auto answer = next()) fmt::print("{}\n", answer->line);
    return;
  }
  fmt::print(R"({{"answers":[)");
  try {
    for (const char* separator = ""; const auto answer = next(); separator = ",") {
      fmt::print("{}{}", separator, json_text(answer->fields));
    }
  } catch (const InputError&) {
    fmt::print("],\"complete\":false}}\n");
    throw;
  }
  fmt::print("],\"complete\":true}}\n");
}

}  // namespace ghost::bot
