// How the programs fit in with the shell, the user's folders and the system.
#include <filesystem>

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::test {
namespace {

struct ShellFixture {
  /// Runs in the folder, with the programs on the path. `$tournament` has a small one's options.
  ProgramResult shell(const std::string& script) const {
    write_short_list(folder);
    return run({"bash", "-ec", R"(cd "$0"; PATH=$1:$PATH
        tournament='--words words.txt --bot random --bot minimax --seed 1 --db club.db'
        )" + script,
                folder.path(), program_file("")});
  }
  std::string output_of(const std::string& script) const {
    const ProgramResult outcome = shell(script);
    BOOST_REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return outcome.out;
  }

  TempFolder folder;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(environment, ShellFixture)

BOOST_AUTO_TEST_CASE(a_file_on_standard_output_is_added_to_what_is_there) {
  output_of("ghost-sim run $tournament --transport direct --matches 2");
  const std::string both = output_of("ghost-sim report club.db --html page; cat page");
  for (const std::string name : {"/dev/stdout", "log"}) {
    BOOST_TEST((output_of("echo old > log; ghost-sim report club.db --html " + name +
                          " >> log; cat log") == "old\n" + both));
  }
  BOOST_TEST((output_of("ghost-sim report club.db --html /dev/stdout > log; cat log") == both));
}

BOOST_AUTO_TEST_CASE(a_report_in_a_pager_does_not_hold_up_resuming) {
  // The pipe fills, so the report is still printing while the tournament is resumed.
  BOOST_TEST(output_of(R"(play="ghost-sim run $tournament --transport direct --matches 200"
      $play > /dev/null
      ghost-sim report club.db --all-matches | { read -r; $play --resume > /dev/null; wc -l; })") ==
             "199\n");
}

BOOST_AUTO_TEST_CASE(a_relative_cache_home_is_ignored_and_the_cache_is_private) {
  BOOST_TEST(output_of(R"(mkfifo log
      ghost-sim serve --words words.txt --db club.db --listen 127.0.0.1:0 --entrants 2 \
        --matches 2 > /dev/null 2> log &
      exec < log
      until [[ $line == *'listening on '* ]]; do read -r line; done
      for name in ann bob; do
        HOME=$PWD XDG_CACHE_HOME=relative ghost-bot play --once --strategy random --name $name \
          --server "${line##* }" > /dev/null &
      done
      wait
      test ! -e relative
      stat -c %a .cache .cache/ghost)") == "700\n700\n");
}

BOOST_AUTO_TEST_CASE(errors_in_options_come_in_the_format_that_was_asked_for) {
  folder.write("good.ini", "log-format = json\n");
  folder.write("bad.ini", "[section]\nlives = 0\nLog_Format = json\n");
  for (const std::string line :
       {"ghost-sim run --lives 0 --log-format json", "ghost-sim run --fly --log-format=json",
        "ghost-sim fly --log-format json", "ghost-bot play --log-format json --server",
        "ghost-sim run --fly --config good.ini", "ghost-sim run --config=bad.ini"}) {
    const ProgramResult outcome = shell(line);
    BOOST_TEST(outcome.status == 2, line);
    BOOST_TEST(boost::json::parse(outcome.err).at("level") == "error", line);
  }
  const ProgramResult overridden = shell("ghost-sim run --config bad.ini --log-format text");
  BOOST_TEST(overridden.err.starts_with("ghost-sim: error: "));
}

BOOST_AUTO_TEST_CASE(a_log_in_json_has_no_escape_codes_on_a_terminal) {
  const ProgramResult outcome = run({"python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
                                     program_file("ghost-sim"), "fly", "--log-format", "json"});
  BOOST_TEST(outcome.out.starts_with("{\"time\":"), outcome.out);
}

BOOST_AUTO_TEST_CASE(run_refuses_a_system_that_is_too_old_before_it_installs_anything) {
  std::filesystem::copy_file(source_file("run"), folder.path("original"));
  // With only these on its path, the script has nothing to install or build with.
  output_of(R"sh(sed 's|/etc/os-release|release|' original > run
      mkdir bin; ln -s "$(type -P bash)" "$(type -P grep)" "$(type -P dirname)" bin)sh");
  const auto answer_on = [&](std::string_view release) {
    folder.write("release", release);
    return shell("PATH=$PWD/bin bash run packages");
  };
  for (const char* release : {"VERSION_CODENAME=jammy\n", "VERSION_CODENAME=bullseye\n",
                              "VERSION_CODENAME=vera\nUBUNTU_CODENAME=jammy\n"}) {
    const ProgramResult outcome = answer_on(release);
    BOOST_TEST((outcome.status == 1 && contains(outcome.err, "Ubuntu 24.04")), release);
  }
  BOOST_TEST(answer_on("VERSION_CODENAME=noble\n").status == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
