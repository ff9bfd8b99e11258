// Comparing a bot with a baseline: the slices, the interval, and whole tests on a fake clock.
#include "server_sim/load/comparison.hpp"

#include <cmath>

#include <boost/json/value.hpp>
#include <boost/test/unit_test.hpp>

#include "tests/server_sim/fake_load.hpp"

namespace ghost::test {
namespace {

using namespace sim;

LoadSettings in_slices(LoadSettings settings, Duration length = 25ms) {
  settings.pace.slices = {length, 1};
  return settings;
}

/// A machine whose speed wanders, and whose neighbour halves it for several slices at a time.
class DriftingMachine {
 public:
  DriftingMachine(std::uint64_t seed, bool has_neighbour)
      : random_{seed}, has_neighbour_{has_neighbour} {}

  /// The requests of a slice share its conditions, and fewer fit into a slow one.
  Histogram slice(double slowdown) {
    drift_ *= 1 + 0.04 * (random_.fraction() - 0.5);
    if (has_neighbour_ && random_.chance(0.06)) is_crowded_ = !is_crowded_;
    const double typical =
        20'000 * slowdown * drift_ * (is_crowded_ ? 2 : 1) * (1 + 0.05 * random_.fraction());
    const double stalls = is_crowded_ ? 0.04 * random_.fraction() : 0.002;
    Histogram times;
    for (int left = static_cast<int>(std::ceil(1.2e6 / typical)); left > 0; --left) {
      const double spread = random_.fraction();
      const double time = typical * (1 + spread * spread) * (random_.chance(stalls) ? 8 : 1);
      times.record(Duration{static_cast<std::int64_t>(time)});
    }
    return times;
  }

  /// The bot's halves of the batches, and the baseline's. The scheduler holds one of the two back
  /// for several pairs of slices at a time.
  std::array<std::array<Histogram, batch_count>, 2> batches(double slowdown, int pairs_per_batch) {
    std::array<std::array<Histogram, batch_count>, 2> halves;
    int held_back = 0;
    for (int pair = 0; pair < pairs_per_batch * batch_count; ++pair) {
      if (pair == 0 || random_.chance(0.5)) held_back = random_.below(2);
      const int first = random_.below(2);
      for (const int side : {first, 1 - first}) {
        halves[side][pair / pairs_per_batch].merge(
            slice((side == 0 ? slowdown : 1) * (side == held_back ? 1.05 : 1)));
      }
    }
    return halves;
  }

 private:
  Random random_;
  bool has_neighbour_;
  double drift_ = 1;
  bool is_crowded_ = false;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(comparison)

BOOST_AUTO_TEST_CASE(each_moment_belongs_to_one_bot_and_either_may_go_first) {
  const Slices bot{10ns, 7};
  const Slices baseline = bot.of_baseline();
  int times_first = 0;
  for (Duration time = -1000ns; time < 1000ns; ++time) {
    BOOST_REQUIRE(bot.contain(time) != baseline.contain(time));
    BOOST_REQUIRE(bot.own_time(time) + baseline.own_time(time) == time);
    BOOST_REQUIRE(bot.own_time(bot.real_time(time)) == time);
    if (time % 20ns == 0ns && bot.contain(time)) ++times_first;
  }
  BOOST_TEST((times_first > 35 && times_first < 65), times_first);
}

BOOST_AUTO_TEST_CASE(a_bot_against_itself_includes_1_in_about_95_runs_of_100) {
  constexpr int runs = 200;
  std::array<int, compared_percentiles.size()> covered{};
  for (int run = 0; run < runs; ++run) {
    const auto [bot, baseline] = DriftingMachine{scramble(run), run % 2 == 0}.batches(1, 4);
    for (std::size_t at = 0; at < covered.size(); ++at) {
      const auto [ratio, low, high] =
          percentile_ratio(bot, baseline, compared_percentiles[at].percent);
      BOOST_REQUIRE(low <= ratio && ratio <= high);
      if (low <= 1 && high >= 1) ++covered[at];
    }
  }
  for (const int count : covered) BOOST_TEST((count >= 183 && count <= 198), count);
}

BOOST_AUTO_TEST_CASE(a_slowdown_of_a_fifth_is_found_in_100_pairs_beside_a_noisy_neighbour) {
  int found = 0;
  int covered = 0;
  for (int run = 0; run < 40; ++run) {
    const auto [bot, baseline] = DriftingMachine{scramble(run), true}.batches(1.2, 10);
    const Ratio median = percentile_ratio(bot, baseline, 50);
    if (median.low > 1) ++found;
    if (median.low <= 1.2 && median.high >= 1.2) ++covered;
  }
  BOOST_TEST(found >= 36);
  BOOST_TEST(covered >= 35);
}

BOOST_AUTO_TEST_CASE(both_bots_get_the_full_rate_for_half_of_the_time) {
  const LoadReport report =
      measure_load(in_slices(at_rate(1000, 1s)), {.service = 130us}, FakeBot{.service = 100us});
  for (const Measurement* side : {&report.stage(), &*report.baseline}) {
    BOOST_TEST((side->total().answered == 500 && side->unsent() == 0));
    BOOST_TEST((side->achieved_rate() == 1000 && side->bottleneck() == Bottleneck::none));
    for (const Histogram& batch : side->by_batch()) BOOST_TEST(batch.count() == 50U);
  }
  const boost::json::value json = report_json(report);
  BOOST_TEST(json.at_pointer("/comparison/p90/ratio").as_double() == 1.3,
             boost::test_tools::tolerance(0.015));
  BOOST_TEST(json.at_pointer("/comparison/p99/too_few_samples").as_bool());
  BOOST_TEST(contains(report_text(report), "slower"));
  BOOST_TEST((meets(report, "ratio.p50<1.4") && !meets(report, "ratio.p50<1.2")));
  BOOST_TEST(contains(outcome_of("ratio.p99<9", report).detail, "it needs 1,000, and has 500"));
}

BOOST_AUTO_TEST_CASE(a_difference_that_two_copies_of_a_program_could_show_is_no_finding) {
  const auto low_against_100us = [](Duration service) {
    const LoadReport report =
        measure_load(in_slices(at_rate(1000, 1s)), {.service = service}, FakeBot{.service = 100us});
    return compare(report.stage(), *report.baseline, 50).ratio.value().low;
  };
  BOOST_TEST(low_against_100us(101us) < 1);
  BOOST_TEST(low_against_100us(104us) > 1);
}

BOOST_AUTO_TEST_CASE(without_a_rate_each_bot_is_credited_with_its_own_speed) {
  const LoadReport report =
      measure_load(in_slices(at_rate(0, 1s, 1)), {.service = 1ms}, FakeBot{.service = 2ms});
  BOOST_TEST((meets(report, "rate>950") && !meets(report, "rate>1000")));
  BOOST_TEST((meets(report, "ratio.p50<0.52") && contains(report_text(report), "faster")));
}

BOOST_AUTO_TEST_CASE(a_stall_shows_in_full_and_one_bad_batch_proves_nothing) {
  const LoadReport report = measure_load(in_slices(at_rate(200, 10s), 50ms),
                                         {.service = 10us, .stall_at = 5s}, FakeBot{});
  BOOST_TEST(Seconds{report.stage().total().latency.percentile(99)}.count() == 0.9,
             boost::test_tools::tolerance(0.1));
  BOOST_TEST((report.baseline->total().latency.max() == 100us));
  BOOST_TEST((meets(report, "ratio.p50<1") && !meets(report, "ratio.p99<1000")));

  const LoadReport brief =
      measure_load(in_slices(at_rate(1000, 2s)), {.stall_at = 1100ms, .stall = 50ms}, FakeBot{});
  const Ratio p99 = compare(brief.stage(), *brief.baseline, 99).ratio.value();
  BOOST_TEST((p99.low < 1.02 && p99.ratio > 10));
  BOOST_TEST(contains(outcome_of("ratio.p99<1.2", brief).detail, "a longer run"));
}

BOOST_AUTO_TEST_CASE(failed_requests_make_neither_bot_look_better) {
  const LoadSettings settings = in_slices(at_rate(400, 1s));
  const FakeBot sloppy{.garbles_every = 5};
  for (const LoadReport& report :
       {measure_load(settings, sloppy, FakeBot{}), measure_load(settings, {}, sloppy)}) {
    BOOST_TEST(meets(report, "ratio.p50<1.1"));
    BOOST_TEST(contains(outcome_of("ratio.p90<9", report).detail, "too many requests failed"));
    BOOST_TEST(report_json(report).at("comparison").at("p90").is_null());
  }
  BOOST_TEST(contains(measure_load(settings, {}, FakeBot{.ignores_every = 1}).failure().value(),
                      "old gave no legal reply"));
  BOOST_TEST(!measure_load(settings, {}, FakeBot{.dies_at = 500ms}).is_complete);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
