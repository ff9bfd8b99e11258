#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>

namespace ghost::test {

std::filesystem::path source_file(std::string_view relative_path) {
  return std::filesystem::path{GHOST_SOURCE_DIR} / relative_path;
}

std::filesystem::path program_file(std::string_view name) {
  return std::filesystem::path{GHOST_BIN_DIR} / name;
}

std::filesystem::path outside_file(std::string_view relative_path) {
  const char* folder = std::getenv("GHOST_TEST_DATA");  // NOLINT(concurrency-mt-unsafe): never set
  return folder == nullptr ? "" : std::filesystem::absolute(folder) / relative_path;
}

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "ghost-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error{"cannot create " + pattern};
  root_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view content) const {
  std::ofstream{path(name), std::ios::binary} << content;
  return path(name);
}

}  // namespace ghost::test
