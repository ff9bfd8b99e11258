#include <csignal>
#include <thread>

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/random.hpp"
#include "tests/support/commands.hpp"

namespace ghost::test {
namespace {

namespace json = boost::json;

struct KillingFixture {
  TempFolder folder;
  std::string words = folder.write("words", "ghost\nghoul\ngoat\ngong\nhost\nhotel\nhover\n");
  std::string database = folder.path("club.db");

  /// Five bots at three-seat tables. One at a time, their matches last for many kills.
  Words tournament(const Words& more, const std::string& delay = ",delay=2ms") const {
    Words command{"ghost-sim", "run",       "--json", "--words",       words, "--seed",
                  "5",         "--players", "3",      "--matches",     "60",  "--opening",
                  "1",         "--lives",   "1",      "--cipher-jobs", "3",   "--move-time",
                  "1m"};
    for (const char* bot : {"minimax", "contest", "random", "random", "random"}) {
      command.insert(command.end(), {"--bot", bot + delay});
    }
    command.insert(command.end(), more.begin(), more.end());
    return command;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(killing, KillingFixture)

BOOST_AUTO_TEST_CASE(twenty_kills_lose_and_double_nothing) {
  constexpr std::int64_t planned = 600;
  Random random{1};
  std::int64_t seen = 0;
  for (int kill = 0; kill < 20; ++kill) {
    Process runner{tournament({"--db", database, "--resume", "--concurrency", "1"})};
    // Some runners die as they start, and the others once they have stored something.
    await_stored_matches(runner, database, kill % 4 == 0 ? seen : std::min(seen + 1, planned));
    seen = stored_matches(database);
    std::this_thread::sleep_for(std::chrono::microseconds{random.below(20'000)});
    runner.signal(SIGKILL);
    runner.finish();
    BOOST_REQUIRE(stored_matches(database) >= seen);
    seen = stored_matches(database);
  }
  const ProgramResult last =
      run(tournament({"--db", database, "--resume", "--concurrency", "600"}));
  BOOST_REQUIRE_MESSAGE(last.status == 0, last.err);

  const json::value unbroken = json::parse(run(tournament({"--transport", "direct"}, "")).out);
  const json::value reported = json::parse(run({"ghost-sim", "report", database, "--json"}).out);
  BOOST_TEST(reported.at("matches") == planned);
  BOOST_TEST(reported.at("bots") == json::parse(last.out).at("bots"));
  for (const char* part : {"/digest", "/cross_table", "/seats", "/cipher_jobs/correct"}) {
    BOOST_TEST(reported.at_pointer(part) == unbroken.at_pointer(part));
  }
}

BOOST_AUTO_TEST_CASE(waiting_for_a_runner_that_has_died_fails) {
  Process runner{tournament({"--db", database, "--no-such-flag"})};
  BOOST_CHECK_THROW(await_stored_matches(runner, database, 1), std::runtime_error);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
