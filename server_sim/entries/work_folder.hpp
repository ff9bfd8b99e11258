// A temporary folder for an entry's copy, so that nothing changes what was handed in.
#pragma once

#include <filesystem>

#include "common/process/descriptor.hpp"

namespace ghost::sim {

/// Only this user can enter it. It goes away with the object, or after a kill with the next one.
class WorkFolder {
 public:
  /// Throws std::system_error.
  WorkFolder();
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  process::Descriptor lock_;
};

}  // namespace ghost::sim
