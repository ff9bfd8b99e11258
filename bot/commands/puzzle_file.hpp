// The input of the commands that solve puzzles.
#pragma once

#include <string>

#include "common/cli/log.hpp"
#include "engine/text/text_file.hpp"

namespace ghost::bot {

/// Warns if the file is empty: that is valid, but usually means that an export failed.
inline TextFile open_puzzles(const std::string& path, const cli::Log& log) {
  TextFile file = TextFile::open(path);
  if (file.peek_filled_line().empty()) log.warning("{}: is empty", file.name());
  return file;
}

}  // namespace ghost::bot
