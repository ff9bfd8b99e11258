// The input of the commands that solve puzzles.
#pragma once

#include <string>

#include "common/cli/log.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::bot {

/// An empty file is no error, but is more often a failed export than meant.
inline TextFile open_puzzles(const std::string& path, const cli::Log& log) {
  TextFile file = TextFile::open(path);
  if (file.peek_filled_line().empty()) log.warning("{}: is empty", file.name());
  return file;
}

}  // namespace ghost::bot
