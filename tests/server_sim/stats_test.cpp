#include <cmath>
#include <sstream>

#include <boost/test/unit_test.hpp>

#include "engine/random.hpp"
#include "engine/text/text_file.hpp"
#include "server_sim/stats/elo.hpp"
#include "server_sim/stats/histogram.hpp"
#include "server_sim/stats/sequential_test.hpp"
#include "tests/support/files.hpp"

namespace ghost::sim {
namespace {

using namespace std::chrono_literals;

Scores wins_losses_draws(double wins, double losses, double draws) {
  return {{0, losses}, {0.5, draws}, {1, wins}};
}

/// How many pairs of matches scored none to all of their points.
Scores by_quarters(const std::array<double, 5>& counts) {
  Scores scores;
  for (int quarters = 0; quarters <= 4; ++quarters) scores[quarters / 4.0] = counts[quarters];
  return scores;
}

double ratio_between(const Scores& scores, double elo0, double elo1) {
  return log_likelihood_ratio(scores, expected_score(elo0), expected_score(elo1));
}

void check_elo(const Scores& scores, double elo, double margin, double chance, double within) {
  const Rating rating = rate(ScoreSummary::of(scores));
  BOOST_CHECK_SMALL(rating.elo - elo, within);
  BOOST_CHECK_SMALL((rating.high - rating.low) / 2 - margin, within);
  BOOST_CHECK_SMALL(100 * superiority(ScoreSummary::of(scores)) - chance, within);
}

/// Runs a test of [0, `elo1`] to its end on matches that are all distinct.
SequentialTest decided_on(double score, double elo1, Random& random) {
  SequentialTest test{TestDesign::for_duel({0, elo1})};
  for (std::uint64_t number = 0; test.decision() == Decision::undecided; ++number) {
    test.add(number, number, random.chance(score) ? 1 : 0);
  }
  return test;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(histogram)

BOOST_AUTO_TEST_CASE(percentiles_are_within_one_percent_from_100ns_to_an_hour) {
  Random random{1};
  std::vector<std::chrono::nanoseconds> values;
  Histogram whole;
  std::array<Histogram, 3> parts;
  for (int count = 0; count < 1000; ++count) {
    values.emplace_back(std::llround(100 * std::pow(3.6e10, random.fraction())));
    whole.record(values.back());
    parts[random.below(2)].record(values.back());
  }
  std::ranges::sort(values);
  for (int rank = 1; rank <= 1000; ++rank) {
    BOOST_CHECK_SMALL(1.0 * whole.percentile(rank / 10.0) / values[rank - 1] - 1, 0.01);
  }
  BOOST_TEST(whole.max().count() == values.back().count());
  Histogram merged;
  for (const Histogram& part : parts) merged.merge(part);
  BOOST_TEST((merged == whole));
}

BOOST_AUTO_TEST_CASE(nothing_and_extremes_are_counted) {
  Histogram times;
  BOOST_TEST((times.mean() + times.max() + times.percentile(50)).count() == 0);
  BOOST_TEST(times.hgrm().find("nan") == std::string::npos);
  times.record(-5ns);
  times.record(100h);
  BOOST_TEST(times.percentile(50).count() == 0);
  BOOST_TEST((times.percentile(100) == 100h));
  BOOST_TEST((times.mean() == 50h));
}

BOOST_AUTO_TEST_CASE(the_table_agrees_with_hdr_histogram, *test::needs_outside_data()) {
  Histogram times;
  for (auto time = 1us; time <= 10'000us; ++time) times.record(time);
  std::istringstream ours{times.hgrm()};
  std::istringstream theirs{read_file(test::outside_file("latency/1-to-10000us.hgrm"))};
  for (std::string our_line, their_line; std::getline(theirs, their_line);) {
    BOOST_REQUIRE(std::getline(ours, our_line));
    BOOST_TEST(our_line.size() == their_line.size());
    if (their_line.find('.') != 8) continue;
    BOOST_TEST(std::stod(our_line) == std::stod(their_line), boost::test_tools::tolerance(0.01));
    BOOST_TEST(our_line.substr(12, 13) == their_line.substr(12, 13));
    BOOST_TEST(our_line.substr(38) == their_line.substr(38));
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(elo)

BOOST_AUTO_TEST_CASE(ratings_match_the_known_answers) {
  check_elo(wins_losses_draws(136, 96, 111), 40.70, 30.43, 99.60, 0.006);
  check_elo(by_quarters({34, 54, 63, 64, 75}), 55.58, 27.65, 100.00, 0.006);
  check_elo(by_quarters({332, 433, 498, 333, 334}), -8.64, 10.33, 5.05, 0.006);
  check_elo(wins_losses_draws(880, 759, 1863), 12.0, 7.9, 99.9, 0.06);
}

BOOST_AUTO_TEST_CASE(likelihood_ratios_match_the_known_answers) {
  BOOST_CHECK_SMALL(ratio_between(wins_losses_draws(880, 759, 1863), 0, 5) - 2.95, 0.006);
  BOOST_CHECK_SMALL(ratio_between(wins_losses_draws(21404, 21184, 40708), 0.5, 2.5) + 1.57, 0.006);
  BOOST_CHECK_SMALL(ratio_between(by_quarters({223, 9863, 21279, 10037, 246}), 0.5, 2.5) + 3.07,
                    0.006);
}

BOOST_AUTO_TEST_CASE(scores_without_spread_still_have_an_interval) {
  const Rating sweep = rate(ScoreSummary::of(wins_losses_draws(100, 0, 0)));
  BOOST_TEST(sweep.elo == elo_limit);
  BOOST_CHECK_SMALL(sweep.low - 570, 1.0);  // 0.9638^100 is 2.5%
  BOOST_TEST(rate(ScoreSummary::of(wins_losses_draws(0, 0, 10))).high > 100);
  BOOST_TEST(rate({}).low == -elo_limit);
  BOOST_TEST(superiority({}) == 0.5);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(sequential_test)

BOOST_AUTO_TEST_CASE(a_sweep_is_decided_within_100_matches) {
  Random random{1};
  for (const double score : {0.0, 1.0}) {
    const SequentialTest test = decided_on(score, 5, random);
    BOOST_TEST(to_string(test.decision()) == (score == 1 ? "h1" : "h0"));
    BOOST_TEST(test.matches_read() <= 100U);
  }
}

BOOST_AUTO_TEST_CASE(it_errs_about_one_time_in_twenty) {
  Random random{2};
  int errors = 0;
  for (int run = 0; run < 200; ++run) {
    errors += static_cast<int>(decided_on(0.5, 60, random).decision() != Decision::h0);
    errors +=
        static_cast<int>(decided_on(expected_score(60), 60, random).decision() != Decision::h1);
  }
  BOOST_TEST(errors >= 5);
  BOOST_TEST(errors <= 30);
}

namespace {

/// Tests a bot against a baseline at three seats, where they share this much of their luck.
SequentialTest paired_test(bool is_better, double shared_luck, Random& random) {
  constexpr int seats = 3;
  const TestDesign design = TestDesign::for_pairs({0, 60}, seats, std::uint64_t{2} * seats);
  const double share = 1.0 / seats + (is_better ? 2 * design.mean1 - 1 : 0);
  SequentialTest test{design};
  for (std::uint64_t first = 0; test.decision() == Decision::undecided;
       first += design.sample_size) {
    for (std::uint64_t number = first; number < first + seats; ++number) {
      const double luck = random.fraction();
      const double baseline_luck = random.chance(shared_luck) ? luck : random.fraction();
      test.add(number, number, luck < share ? 1 : 0);
      test.add(number + seats, number + seats, baseline_luck < 1.0 / seats ? 0 : 1);
    }
  }
  return test;
}

}  // namespace

BOOST_AUTO_TEST_CASE(on_paired_deals_it_errs_as_seldom_and_needs_fewer_matches) {
  Random random{4};
  // Returns the share of wrong decisions and the mean number of matches.
  const auto simulate = [&](double shared_luck) {
    constexpr int runs = 400;
    std::pair<double, double> means;
    for (int run = 0; run < runs; ++run) {
      const bool is_better = run % 2 == 1;
      const SequentialTest test = paired_test(is_better, shared_luck, random);
      if (test.decision() != (is_better ? Decision::h1 : Decision::h0)) means.first += 1.0 / runs;
      means.second += static_cast<double>(test.matches_read()) / runs;
    }
    return means;
  };
  const auto [errors_apart, matches_apart] = simulate(0);
  const auto [errors_paired, matches_paired] = simulate(0.7);
  BOOST_TEST((errors_apart > 0.01 && errors_apart < 0.075), errors_apart);
  BOOST_TEST((errors_paired > 0.005 && errors_paired < 0.075), errors_paired);
  BOOST_TEST(matches_paired < matches_apart * 0.7);
}

BOOST_AUTO_TEST_CASE(repeats_end_it_without_a_winner) {
  SequentialTest test{TestDesign::for_duel({0, 10})};
  for (std::uint64_t number = 0; number < 1000; ++number) test.add(number, number % 2, 1);
  BOOST_TEST(to_string(test.decision()) == "repeating");
  BOOST_TEST(test.matches_read() == 202U);
}

BOOST_AUTO_TEST_CASE(wins_that_arrive_first_decide_nothing) {
  SequentialTest wins{TestDesign::for_duel({0, 10})};
  SequentialTest losses{TestDesign::for_duel({0, 10})};
  for (std::uint64_t number = 0; number < 1000; ++number) {
    const bool won = number / 2 % 2 == 1;
    (won ? wins : losses).add(number, number, won ? 1 : 0);
  }
  BOOST_TEST(wins.matches_read() == 0U);
  wins.merge(losses);
  BOOST_TEST(wins.matches_read() == 1000U);
  BOOST_TEST(to_string(wins.decision()) == "undecided");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
