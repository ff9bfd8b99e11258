#include "server_sim/results/standings.hpp"

#include <cmath>

#include <boost/test/unit_test.hpp>

#include "server_sim/results/summary.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

/// Draws who goes out next, as the Plackett-Luce model has it, until the match is over.
std::vector<BotId> draw_losers(const Rules& rules, std::vector<BotId> left,
                               const std::vector<double>& elos, Random& random) {
  const auto time_of_exit = [&](BotId bot) {
    return -std::log(1 - random.fraction()) * std::pow(10, elos[index(bot)] / 400);
  };
  std::vector<double> times(elos.size());
  for (const BotId bot : left) times[index(bot)] = time_of_exit(bot);
  std::ranges::sort(left, {}, [&](BotId bot) { return times[index(bot)]; });
  left.resize(rules.rounds > 0 ? rules.rounds : rules.players - 1);
  return left;
}

/// With `decided_by_opening`, all matches of a deal end alike.
Tally simulate(const TournamentPlan& plan, const std::vector<double>& elos, Random& random,
               bool decided_by_opening = false) {
  const Schedule schedule{plan};
  Tally tally{plan};
  std::vector<BotId> losers;
  for (std::uint64_t number = 0; number < schedule.size(); ++number) {
    const Fixture fixture = fixture_of(schedule, number);
    if (!decided_by_opening || number % plan.rules.players == 0) {
      losers = draw_losers(plan.rules, fixture.seating, elos, random);
    }
    tally.add(lost_by(plan, fixture, losers, number));
  }
  return tally;
}

/// The percentage of intervals that hold the true rating, among bots with a mean of zero.
double coverage(const TournamentPlan& plan, const std::vector<double>& elos,
                bool decided_by_opening) {
  Random random{7};
  constexpr int runs = 400;
  int held = 0;
  for (int run = 0; run < runs; ++run) {
    const Standings standings = rank_bots(simulate(plan, elos, random, decided_by_opening));
    for (std::size_t bot = 0; bot < elos.size(); ++bot) {
      const Rating& rating = standings.ratings[bot];
      held += static_cast<int>(rating.low <= elos[bot] && elos[bot] <= rating.high);
    }
  }
  return 100.0 * held / runs / static_cast<double>(elos.size());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(standings)

BOOST_AUTO_TEST_CASE(pairs_of_matches_give_the_known_answer) {
  constexpr std::array pairs{34, 54, 63, 64, 75};
  TournamentPlan plan = plan_for(2, 2, 580);
  plan.rules.rounds = 2;
  const Schedule schedule{plan};
  Tally tally{plan};
  for (int quarters = 0; quarters <= 4; ++quarters) {
    for (int match = 0; match < 2 * pairs[quarters]; ++match) {
      const int half_points = (quarters + match % 2) / 2;
      const std::vector losers{BotId{half_points > 0 ? 1U : 0U}, BotId{half_points > 1 ? 1U : 0U}};
      tally.add(lost_by(plan, fixture_of(schedule, tally.matches()), losers, tally.matches()));
    }
  }
  const Standings standings = rank_bots(tally);
  BOOST_CHECK_SMALL(standings.ratings[0].elo - 55.58, 0.006);
  BOOST_CHECK_SMALL((standings.ratings[0].high - standings.ratings[0].low) / 2 - 27.65, 0.006);
  const HeadToHead record = cross_table(tally, standings.ranking)[0][1];
  BOOST_TEST(record.ahead == 64U + 2 * 75);
  BOOST_TEST(record.behind == 54U + 2 * 34);
  BOOST_TEST(record.count() == 580U);
}

BOOST_AUTO_TEST_CASE(repeats_never_narrow_an_interval) {
  for (const int seats : {2, 3}) {
    const TournamentPlan plan = plan_for(seats, seats, 6000);
    const Schedule schedule{plan};
    Tally tally{plan};
    Random random{3};
    std::vector<MatchRecord> originals;
    for (int number = 0; number < 60; ++number) {
      const auto loser = static_cast<BotId>(random.below(seats));
      tally.add(
          originals.emplace_back(lost_by(plan, fixture_of(schedule, number), {loser}, number)));
    }
    const Rating before = rank_bots(tally).ratings[0];
    for (int number = 60; number < 6000; ++number) {
      const Fixture fixture = fixture_of(schedule, number);
      const auto repeat = std::ranges::find(
          originals, fixture.seating, [](const auto& match) { return match.fixture.seating; });
      tally.add(MatchRecord{fixture, repeat->verdicts});
    }
    const Rating after = rank_bots(tally).ratings[0];
    BOOST_TEST(tally.distinct_matches() == 60U);
    BOOST_CHECK_SMALL((after.high - after.low) - (before.high - before.low), 1e-6);
    BOOST_TEST(test::contains(summary_text(tally), "Warning: many matches repeat"));
  }
}

BOOST_AUTO_TEST_CASE(plackett_luce_finds_the_true_ratings) {
  const std::vector<double> elos{-250, 300, 0, -100, 50};
  TournamentPlan plan = plan_for(5, 3, 3000);
  plan.rules = {.players = 3, .lives = 1};
  Random random{1};
  for (const Format format : {Format::round_robin, Format::gauntlet}) {
    plan.format = format;
    const Standings standings = rank_bots(simulate(plan, elos, random));
    BOOST_TEST(index(standings.ranking[0]) == 1U);
    for (int bot = 0; bot < 5; ++bot)
      BOOST_CHECK_SMALL(standings.ratings[bot].elo - elos[bot], 15.0);
  }
}

BOOST_AUTO_TEST_CASE(plackett_luce_intervals_hold_the_truth_95_times_in_100) {
  TournamentPlan plan = plan_for(4, 3, 90);
  for (const int rounds : {0, 1}) {
    for (const bool decided_by_opening : {false, true}) {
      plan.rules = {.players = 3, .lives = 1, .rounds = rounds};
      const double held = coverage(plan, {-150, -20, 50, 120}, decided_by_opening);
      BOOST_TEST(held >= 93);
      BOOST_TEST(held <= 98);
    }
  }
}

BOOST_AUTO_TEST_CASE(few_matches_at_a_large_table_make_no_false_claims) {
  for (const int matches : {1, 4}) {
    TournamentPlan plan = plan_for(8, 8, matches);
    plan.rules = {.players = 8, .lives = 1};
    BOOST_TEST(coverage(plan, std::vector<double>(8, 0), false) >= 93, matches << " matches");
  }
}

BOOST_AUTO_TEST_CASE(a_bot_that_never_loses_has_a_finite_rating_above_the_rest) {
  Random random{1};
  const Standings standings = rank_bots(simulate(plan_for(3, 3, 99), {0, 9000, 0}, random));
  BOOST_TEST(standings.ratings[1].elo < elo_limit);
  BOOST_TEST(standings.ratings[1].low > standings.ratings[0].high);
}

BOOST_AUTO_TEST_CASE(a_gauntlet_is_measured_from_its_first_bot) {
  TournamentPlan plan = plan_for(3, 2, 4000);
  plan.format = Format::gauntlet;
  Random random{1};
  const Standings standings = rank_bots(simulate(plan, {0, -600, 50}, random));
  BOOST_TEST((standings.ranking == std::vector{BotId{2}, BotId{0}, BotId{1}}));
  BOOST_CHECK_SMALL(standings.ratings[2].elo - 50, 15.0);
  BOOST_TEST(standings.first_bot.low > 100);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
