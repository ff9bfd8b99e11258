#include <boost/test/unit_test.hpp>

#include "server_sim/web/live_page.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/http_client.hpp"
#include "tests/support/process.hpp"

namespace ghost::sim {

BOOST_AUTO_TEST_SUITE(prometheus)

BOOST_AUTO_TEST_CASE(promtool_accepts_the_servers_metrics) {
  TournamentPlan plan = plan_for(3, 2, 4);
  plan.entrants[0].name = R"(</script><img src=x onerror="a\b">)";
  Tally tally{plan};
  for (const MatchRecord& match : haphazard_matches(plan)) tally.add(match);
  LivePage live{"127.0.0.1", 0};
  live.show({.bots = {{plan.entrants[0].name, true}, {"b1", false}}, .links = LinkCounts{}},
            &tally);
  const std::string metrics = test::http_get(live.port(), "/metrics");
  BOOST_TEST(test::contains(metrics, "ghost_entrant_matches_total"));
  const test::ProgramResult check = test::run({"promtool", "check", "metrics"}, metrics);
  BOOST_TEST(check.status == 0, check.out << check.err);
}

BOOST_AUTO_TEST_CASE(promtool_accepts_the_bots_metrics) {
  const test::TempFolder folder;
  test::Process server{{"ghost-sim", "serve", "--listen", ":0", "--db", folder.path("club.db")}};
  test::Process bot{
      {"ghost-bot", "play", "--server", server.await_log("listening on "), "--http", "0"}};
  const auto port = static_cast<std::uint16_t>(std::stoi(bot.await_log("at http://127.0.0.1:")));
  const std::string metrics = test::http_get(port, "/metrics");
  BOOST_TEST(test::contains(metrics, "ghost_bot_connected"));
  const test::ProgramResult check = test::run({"promtool", "check", "metrics"}, metrics);
  BOOST_TEST(check.status == 0, check.out << check.err);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
