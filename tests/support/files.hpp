// Where tests find files, and where they put their own.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tests/support/preconditions.hpp"

namespace ghost::test {

std::filesystem::path source_file(std::string_view relative_path);
std::filesystem::path program_file(std::string_view name);

/// A file in the folder that GHOST_TEST_DATA names: outside data, which the project does not ship.
std::filesystem::path outside_file(std::string_view relative_path);

/// An empty folder that goes away with its contents.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  std::string path(std::string_view name = "") const { return root_ / name; }
  /// Returns the new file's path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path root_;
};

}  // namespace ghost::test
