#include <filesystem>
#include <thread>

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

std::string output_of(const Words& command) {
  const ProgramResult outcome = run(command);
  BOOST_REQUIRE_MESSAGE(outcome.status == 0,
                        command[0] << " failed: " << outcome.out << outcome.err);
  return outcome.out;
}

void check_refusal_without_popcnt([[maybe_unused]] const std::string& program) {
#ifdef __POPCNT__
  const ProgramResult outcome = run({"qemu-x86_64", "-cpu", "qemu64,-popcnt", program});
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(contains(outcome.err, "has no POPCNT"));
#endif
}

struct InstallFixture {
  TempFolder folder;
  std::string prefix = folder.path("installed here");

  void install() const { output_of({"cmake", "--install", GHOST_BUILD_DIR, "--prefix", prefix}); }

  void check_consumer(const std::string& setting) const {
    const std::string build = folder.path("consumer");
    output_of({"cmake", "-GNinja", "-S", source_file("tests/integration/consumer"), "-B", build,
               setting});
    output_of({"cmake", "--build", build, "--parallel",
               std::to_string(std::thread::hardware_concurrency())});
    BOOST_TEST(output_of({build + "/consumer"}) ==
               "Safe first letters: hjmnrz\nminimax takes place 1\n");
    check_refusal_without_popcnt(build + "/consumer");
  }

  /// What bash offers for the last of these words.
  std::string completions(const std::string& words) const {
    return output_of({"bash", "-c", R"(source "$0"; COMP_WORDS=(ghost-sim $1)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _ghost-sim ghost-sim "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo -n "${COMPREPLY[*]}")",
                      prefix + "/share/bash-completion/completions/ghost-sim", words});
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(installing, InstallFixture)

BOOST_AUTO_TEST_CASE(the_installed_programs_play_the_demo) {
  install();
  BOOST_TEST(std::filesystem::exists(prefix + "/share/ghost/ghost.proto"));
  BOOST_TEST(contains(output_of({prefix + "/share/ghost/ghost-slurm.sh", "--help"}), "job array"));
  BOOST_TEST(contains(output_of({prefix + "/bin/ghost-sim", "run", "--json", "--config",
                                 prefix + "/share/ghost/configs/demo.ini"}),
                      R"("complete":true)"));
}

BOOST_AUTO_TEST_CASE(the_installed_example_bot_passes_the_check) {
  install();
  BOOST_TEST(contains(output_of({prefix + "/bin/ghost-sim", "check", "--move-time", "1m",
                                 "--bot-command", "'" + prefix + "/share/ghost/bot.py'"}),
                      "0 of 17 points failed"));
}

BOOST_AUTO_TEST_CASE(systemd_accepts_the_ladders_unit) {
  install();
  const std::string unit = prefix + "/lib/systemd/system/ghost-ladder.service";
  const ProgramResult verified = run({"systemd-analyze", "verify", "--man=no", unit});
  BOOST_TEST(verified.status == 0, verified.err);
  // It only warns of a setting that it does not know.
  BOOST_TEST(!contains(verified.err, "ghost-ladder.service"), verified.err);
  const std::string config = prefix + "/share/ghost/configs/ladder.ini";
  BOOST_TEST((contains(read_file(unit), config) && std::filesystem::exists(config)));
}

BOOST_AUTO_TEST_CASE(manual_pages_and_completion_know_the_options) {
  install();
  for (const char* page : {"/share/man/man1/ghost-bot.1.gz", "/share/man/man1/ghost-sim.1.gz"}) {
    const ProgramResult shown = run({"man", "--warnings", "--local-file", prefix + page});
    BOOST_TEST(shown.err == "");
    BOOST_TEST(contains(shown.out, "--words FILE"));
  }
  BOOST_TEST(completions("rep") == "report");
  BOOST_TEST(completions("report club.db --log") == "--log-level --log-format");
  BOOST_TEST(completions("report club.db --csv r") == "rounds");
}

BOOST_AUTO_TEST_CASE(the_debian_package_has_its_dependencies_and_passes_lintian) {
  const std::string config = GHOST_BUILD_DIR "/CPackConfig.cmake";
  output_of(
      {"cpack", "--config", config, "-B", folder.path(), "-D", "CPACK_DEBIAN_FILE_NAME=ghost.deb"});
  const std::string depends =
      output_of({"dpkg-deb", "--field", folder.path("ghost.deb"), "Depends"});
  for (const char* package : {"wamerican", "scowl", "libprotobuf", "libsqlite3"}) {
    BOOST_TEST(contains(depends, package));
  }
  BOOST_TEST(contains(output_of({"dpkg-deb", "--contents", folder.path("ghost.deb")}),
                      "./usr/bin/ghost-bot"));
  output_of({"lintian", "--fail-on", "error", folder.path("ghost.deb")});
}

BOOST_AUTO_TEST_CASE(another_project_finds_the_engine) {
  install();
  check_consumer("-DCMAKE_PREFIX_PATH=" + prefix);
}

BOOST_AUTO_TEST_CASE(another_major_version_of_fmt_is_refused) {
  install();
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
      project(other NONE)
      include(CMakePackageConfigHelpers)
      write_basic_package_version_file(fmt-config-version.cmake VERSION 99.0.0
        COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
      file(TOUCH ${PROJECT_BINARY_DIR}/fmt-config.cmake)
      find_package(ghost REQUIRED))");
  const ProgramResult outcome =
      run({"cmake", "-S", folder.path(), "-B", folder.path("other"),
           "-DCMAKE_PREFIX_PATH=" + prefix + ';' + folder.path("other"),
           "-DCMAKE_FIND_USE_CMAKE_SYSTEM_PATH=OFF", "-DCMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH=OFF",
           "-DCMAKE_MAKE_PROGRAM=true"});
  BOOST_TEST(contains(outcome.err, "version: 99.0.0"));
}

BOOST_AUTO_TEST_CASE(another_project_fetches_the_engine) {
  // A repository of the files as they are now, committed or not.
  const std::string repository = folder.path("ghost.git");
  output_of({"git", "init", "--bare", "--initial-branch=main", repository});
  for (const Words& action : {Words{"add", "--all"}, Words{"commit", "--message=Test"}}) {
    Words command{"git",
                  "-C",
                  source_file(""),
                  "--git-dir=" + repository,
                  "--work-tree=.",
                  "-c",
                  "user.name=test",
                  "-c",
                  "user.email=test@localhost"};
    command.insert(command.end(), action.begin(), action.end());
    output_of(command);
  }
  check_consumer("-DGHOST_URL=file://" + repository);
}

#ifdef __POPCNT__
BOOST_AUTO_TEST_CASE(a_processor_without_popcnt_gets_a_message) {
  for (const char* name : {"ghost-bot", "ghost-sim"})
    check_refusal_without_popcnt(program_file(name));
}
#endif

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
