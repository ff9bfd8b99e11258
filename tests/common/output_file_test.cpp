#include "common/text/output_file.hpp"

#include <filesystem>

#include <boost/test/unit_test.hpp>
#include <fcntl.h>

#include "common/process/descriptor.hpp"
#include "engine/text/text_file.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/read_only_folder.hpp"

namespace ghost {

BOOST_FIXTURE_TEST_SUITE(output_file, test::TempFolder)

BOOST_AUTO_TEST_CASE(a_replaced_file_keeps_its_mode) {
  for (const int mode : {0600, 0664, 0755}) {
    const std::string file = write("page", "old");
    std::filesystem::permissions(file, static_cast<std::filesystem::perms>(mode));
    replace_file(file, "new");
    BOOST_TEST(read_file(file) == "new");
    BOOST_TEST(static_cast<int>(std::filesystem::status(file).permissions()) == mode);
  }
}

BOOST_AUTO_TEST_CASE(a_link_stays_and_its_target_is_written) {
  std::filesystem::create_symlink("target", path("link"));
  for (const char* content : {"created", "replaced"}) {
    replace_file(path("link"), content);
    BOOST_TEST(read_file(path("target")) == content);
  }
  BOOST_TEST(std::filesystem::is_symlink(path("link")));
}

BOOST_AUTO_TEST_CASE(an_open_descriptor_is_written_at_its_position) {
  const process::Descriptor log{open(write("log", "old ").c_str(), O_WRONLY | O_APPEND)};
  const std::string name = "/dev/fd/" + std::to_string(log.get());
  require_writable(name);
  replace_file(name, "new");
  BOOST_TEST(read_file(path("log")) == "old new");
}

BOOST_AUTO_TEST_CASE(what_cannot_be_written_is_refused_in_advance) {
  const process::Descriptor input{open(write("input", "kept").c_str(), O_RDONLY)};
  std::filesystem::create_symlink("loop", path("loop"));
  std::filesystem::create_symlink("missing/page", path("astray"));
  for (const std::string& name : {path(), path("missing/page"), path("input/page"), path("loop"),
                                  path("astray"), "/dev/fd/" + std::to_string(input.get())}) {
    BOOST_TEST(test::contains(test::refusal_of([&] { require_writable(name); }), "cannot be"));
    BOOST_CHECK_THROW(replace_file(name, "new"), std::system_error);
  }
  const test::ReadOnlyFolder guard{path()};
  BOOST_CHECK_THROW(require_writable(path("input")), InputError);
  BOOST_TEST(read_file(path("input")) == "kept");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost
