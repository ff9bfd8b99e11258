// Checks an output path in advance, so that a long run does not fail at its end.
#pragma once

#include <filesystem>
#include <string>

#include <unistd.h>

#include "engine/text/input_error.hpp"

namespace ghost::sim {

/// An empty path means that no file is wanted, and passes.
inline void require_writable(const std::string& path) {
  if (path.empty()) return;
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  const bool may_write = access(path.c_str(), W_OK) == 0 || access(folder.c_str(), W_OK) == 0;
  if (!may_write || std::filesystem::is_directory(path)) {
    throw InputError{path, "cannot be written; name a file in a folder that exists and is yours"};
  }
}

}  // namespace ghost::sim
