// When the requests of a load test come, and the record of each.
#include <boost/json/value.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "server_sim/load/request_log.hpp"
#include "tests/server_sim/fake_load.hpp"
#include "tests/support/files.hpp"

namespace ghost::test {

using namespace sim;
using boost::test_tools::tolerance;

BOOST_AUTO_TEST_SUITE(traffic)

BOOST_AUTO_TEST_CASE(the_default_rate_sees_a_stall_and_suits_a_slow_bot) {
  LoadSettings settings = at_rate(0, 5s);
  settings.least_found_rate = 0;
  BOOST_TEST(!meets(measure_load(settings, {.stall_at = 2s, .stall = 800ms}), "p99<2ms"));
  const LoadReport slow = measure_load(settings, {.service = 3ms});
  BOOST_TEST((meets(slow, "p99<4ms") && slow.stage().bottleneck() == Bottleneck::none));
}

BOOST_AUTO_TEST_CASE(poisson_arrivals_wait_as_long_as_queueing_theory_says) {
  for (const double load : {0.3, 0.7}) {
    LoadSettings settings = at_rate(1000 * load, 60s);
    settings.pace.arrivals = Arrivals::poisson;
    const LoadReport report = measure_load(settings, {.service = 1ms});
    // The mean wait in an M/D/1 queue, by the Pollaczek-Khinchine formula.
    const double wait = 1000 * Seconds{report.stage().total().latency.mean()}.count() - 1;
    BOOST_TEST(wait == load / (2 * (1 - load)), tolerance(0.08));
    BOOST_TEST((report.stage().bottleneck() == Bottleneck::none));
  }
}

BOOST_AUTO_TEST_CASE(a_ramp_finds_the_rate_at_which_the_bot_falls_behind) {
  LoadSettings settings = at_rate(200, 4s);
  settings.pace.final_rate = 3000;
  for (const auto service : {450us, 800us, 2000us}) {
    const LoadReport report = measure_load(settings, {.service = service});
    BOOST_TEST(report.stage().fell_behind_at().value_or(0) == 1 / Seconds{service}.count(),
               tolerance(0.03));
    BOOST_TEST(contains(report_text(report), "The bot fell behind at"));
  }
  const LoadReport quick = measure_load(settings, {});
  BOOST_TEST((!quick.stage().fell_behind_at() && quick.stage().total().sent == 6400));
}

BOOST_AUTO_TEST_CASE(each_counted_request_has_a_row) {
  const TempFolder folder;
  RequestLog log{folder.path("requests.csv")};
  LoadSettings settings = at_rate(100, 1s);
  settings.requests = &log;
  measure_load(settings, {.ignores_every = 50});
  log.write_csv();
  const std::string csv = read_file(folder.path("requests.csv"));
  BOOST_TEST(
      csv.starts_with("due_us,sent_us,answered_us,kind,outcome,bot,stage\n"
                      "0.000,0.000,100.000,"));
  BOOST_TEST(contains(csv, ",answered,bot,0\n"));
  BOOST_TEST(split(csv, "\n").size() == 101U);
  BOOST_TEST(contains(csv, "\n390000.000,390000.000,,"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
