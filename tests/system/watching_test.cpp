#include <chrono>
#include <csignal>

#include <boost/test/unit_test.hpp>

#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

struct Watched {
  TempFolder folder;
  Process runner;
  std::uint16_t port = await_page_port(runner);

  explicit Watched(Words command) : runner{with_page(std::move(command))} {}

  Words with_page(Words command) const {
    command.insert(command.end(),
                   {"--http", "0", "--words", folder.write("words", "ghost\nhost\nhotel\n")});
    return command;
  }

  void await_state(std::string_view part) {
    await(runner, [&] { return !!contains(http_get(port, "/state"), part); });
  }
};

}  // namespace

BOOST_AUTO_TEST_SUITE(watching)

BOOST_AUTO_TEST_CASE(the_page_lingers_with_the_final_results_until_a_signal) {
  for (const char* transport : {"tcp", "direct"}) {
    Watched watched{{"ghost-sim", "run", "--bot", "minimax", "--bot", "random", "--matches", "4",
                     "--transport", transport, "--linger", "10m"}};
    watched.await_state(R"("over":true)");
    BOOST_TEST(contains(http_get(watched.port, "/metrics"), "\nghost_matches_total 4\n"));
    BOOST_TEST(contains(http_get(watched.port, "/matches/3"), R"({"number":3,)"));
    watched.runner.signal(SIGTERM);
    BOOST_TEST(watched.runner.finish().status == 0);
  }
}

BOOST_AUTO_TEST_CASE(a_bots_route_gives_what_its_report_gives) {
  const TempFolder folder;
  const std::string database = folder.path("club.db");
  Words tournament = command(
      "ghost-sim run --bot random --bot minimax --matches 6 --seed 1 --move-time 10m --linger 10m",
      {"--line-bot", "while read request; do echo 42; done", "--as", "odd"});
  Watched in_memory{tournament};
  tournament.insert(tournament.end(), {"--db", database});
  Watched stored{tournament};
  for (Watched* watched : {&stored, &in_memory}) {
    watched->await_state(R"("over":true)");
    for (int bot = 0; const char* name : {"random", "minimax", "odd"}) {
      BOOST_TEST(boost::json::parse(http_get(watched->port, "/bots/" + std::to_string(bot++))) ==
                 json_of(run({"ghost-sim", "report", database, "--bot", name, "--json"})));
    }
  }
}

BOOST_AUTO_TEST_CASE(direct_play_waits_for_a_bots_delay) {
  const TempFolder folder;
  const auto start = std::chrono::steady_clock::now();
  const auto results =
      json_of(run(command("ghost-sim run --bot minimax,delay=100ms --bot minimax,delay=100ms "
                          "--transport direct --matches 1 --rounds 1 --json",
                          {"--words", folder.write("words", "ghost\n")})));
  // A round of this game takes at least five replies.
  BOOST_TEST((std::chrono::steady_clock::now() - start >= std::chrono::milliseconds{500}));
  BOOST_TEST(number_at(results, "/bots/0/forfeits") + number_at(results, "/bots/1/forfeits") == 0);
}

BOOST_AUTO_TEST_CASE(matches_are_shown_while_they_are_played) {
  Watched watched{{"ghost-sim", "run", "--bot", "minimax,delay=1m", "--bot", "random", "--matches",
                   "2", "--move-time", "10m"}};
  watched.await_state(R"("movers":[0])");
  const std::string metrics = http_get(watched.port, "/metrics");
  for (const char* line : {"ghost_bots_connected 2", "ghost_logins_total 2"}) {
    BOOST_TEST(contains(metrics, line));
  }
}

BOOST_AUTO_TEST_CASE(a_bot_counts_its_play_in_its_own_metrics) {
  const TempFolder folder;
  Process server{{"ghost-sim", "serve", "--listen", ":0", "--matches", "4", "--db",
                  folder.path("results.db"), "--words", folder.write("words", "ghost\nhost\n")}};
  const std::string address = server.await_log("listening on ");
  const Process other{{"ghost-bot", "play", "--server", address, "--name", "other"}};
  Process bot{{"ghost-bot", "play", "--server", address, "--http", "0"}};
  const std::uint16_t port = await_page_port(bot);
  server.finish();
  await(bot, [&] {
    return !!contains(http_get(port, "/metrics"), "\nghost_bot_tournaments_total 1\n");
  });
  BOOST_TEST(contains(http_get(port, "/metrics"), "\nghost_bot_matches_total 4\n"));
  BOOST_TEST(contains(http_get(port, "/"), "404"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
