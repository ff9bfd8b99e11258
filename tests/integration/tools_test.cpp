// What outside tools make of our schema and our system calls.
#include <filesystem>

#include <boost/test/unit_test.hpp>

#include "tests/support/commands.hpp"

namespace ghost::test {

BOOST_FIXTURE_TEST_SUITE(outside_tools, TempFolder)

BOOST_AUTO_TEST_CASE(the_schema_gives_a_go_package) {
  const ProgramResult made =
      run({"protoc", "-I", source_file("proto"), "--go_out", path(), "ghost.proto"});
  BOOST_TEST(std::filesystem::exists(path("ghost/v1/ghost.pb.go")), made.err);
}

BOOST_AUTO_TEST_CASE(a_file_is_synced_before_its_rename_and_its_folder_after) {
  run(command("ghost-sim run --transport direct --bot random --bot minimax --matches 2",
              {"--words", write_short_list(*this), "--db", path("club.db")}));
  const ProgramResult traced =
      run(command("strace -y -e trace=fsync,/rename",
                  {program_file("ghost-sim"), "report", path("club.db"), "--html", path("page")}));
  BOOST_REQUIRE_MESSAGE(traced.status == 0, traced.err);
  const std::vector<std::string_view> calls = split(traced.err, "\n");
  BOOST_REQUIRE_MESSAGE(calls.size() >= 3, traced.err);
  const auto syncs = [](std::string_view call, const std::string& name) {
    return call.starts_with("fsync(") && call.find(name) != std::string_view::npos;
  };
  const std::string folder = std::filesystem::canonical(path());
  BOOST_TEST(syncs(calls[0], folder + "/page."), calls[0]);
  BOOST_TEST(calls[1].starts_with("rename"), calls[1]);
  BOOST_TEST(syncs(calls[2], folder + '>'), calls[2]);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
