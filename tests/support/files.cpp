#include "tests/support/files.hpp"

#include <cstdlib>
#include <fstream>

namespace ghost::test {
namespace {

const char* outside_folder() {
  return std::getenv("GHOST_TEST_DATA");  // NOLINT(concurrency-mt-unsafe): nothing sets it
}

}  // namespace

std::filesystem::path source_file(std::string_view relative_path) {
  return std::filesystem::path{GHOST_SOURCE_DIR} / relative_path;
}

std::filesystem::path program_file(std::string_view name) {
  return std::filesystem::path{GHOST_BIN_DIR} / name;
}

std::filesystem::path outside_file(std::string_view relative_path) {
  return std::filesystem::path{outside_folder()} / relative_path;
}

boost::unit_test::precondition needs_outside_data() {
  return boost::unit_test::precondition([](boost::unit_test::test_unit_id /*test*/) {
    boost::test_tools::assertion_result present{outside_folder() != nullptr};
    present.message() << "GHOST_TEST_DATA is not set";
    return present;
  });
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
