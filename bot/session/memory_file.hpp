// Keeps what a strategy has learned in a file.
#pragma once

#include <string>

#include "common/cli/log.hpp"
#include "common/net/link.hpp"
#include "engine/player/strategy.hpp"

namespace ghost::bot {

class MemoryFile {
 public:
  /// Loads the file into `strategy`. Throws InputError if it is invalid or cannot be written.
  MemoryFile(std::string path, Strategy& strategy, const cli::Log& log);

  void save() const;
  /// Only warns if it fails: a full disk is no reason to stop playing.
  void save_in_background(net::Host& host) const;

 private:
  std::string path_;
  Strategy* strategy_;
  const cli::Log* log_;
};

}  // namespace ghost::bot
