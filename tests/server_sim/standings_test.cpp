#include "server_sim/results/standings.hpp"

#include <cmath>

#include <boost/json/value.hpp>
#include <boost/test/unit_test.hpp>

#include "server_sim/results/summary.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

/// Draws who goes out next until the match is over. Where one bot wins, it does so by Elo's odds.
std::vector<BotId> draw_losers(const Rules& rules, std::vector<BotId> left,
                               const std::vector<double>& elos, Random& random) {
  const auto time_of_exit = [&](BotId bot) {
    const double wait = -std::log(1 - random.fraction());
    return std::pow(10, elos[index(bot)] / 400) * (rules.rounds == 0 ? 1 / wait : wait);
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
  std::vector<int> deals;
  for (int quarters = 0; quarters <= 4; ++quarters)
    deals.insert(deals.end(), pairs[quarters], quarters);
  Random{1}.shuffle(deals);
  for (const int quarters : deals) {
    for (const int match : {0, 1}) {
      const int half_points = (quarters + match) / 2;
      const std::vector losers{BotId{half_points > 0 ? 1U : 0U}, BotId{half_points > 1 ? 1U : 0U}};
      tally.add(lost_by(plan, fixture_of(schedule, tally.matches()), losers, tally.matches()));
    }
  }
  const Standings standings = rank_bots(tally);
  BOOST_CHECK_SMALL(standings.ratings[0].elo - 55.58, 0.006);
  BOOST_CHECK_SMALL((standings.ratings[0].high - standings.ratings[0].low) / 2 - 27.65, 0.006);
  const HeadToHead record = places_between(tally, BotId{0}, BotId{1});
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
    BOOST_TEST(after.high - after.low > 0.999 * (before.high - before.low));
    BOOST_TEST(test::contains(summary_text(tally), "Warning: many matches repeat"));
  }
}

BOOST_AUTO_TEST_CASE(the_fit_finds_the_true_ratings) {
  const std::vector<double> elos{-250, 300, 0, -100, 50};
  TournamentPlan plan = plan_for(5, 3, 3000);
  plan.rules = {.players = 3, .lives = 1};
  Random random{1};
  for (const Format format : {Format::round_robin, Format::gauntlet}) {
    plan.format = format;
    const Standings standings = rank_bots(simulate(plan, elos, random));
    BOOST_TEST(index(standings.ranking[0]) == 1U);
    for (int bot = 0; bot < 5; ++bot)
      BOOST_CHECK_SMALL(standings.ratings[bot].elo - standings.ratings[0].elo - elos[bot] + elos[0],
                        25.0);
  }
}

BOOST_AUTO_TEST_CASE(intervals_hold_the_truth_95_times_in_100) {
  for (const int seats : {2, 3, 4}) {
    TournamentPlan plan = plan_for(4, seats, seats == 4 ? 360 : 120);
    plan.rules = {.players = seats, .lives = 1};
    for (const bool decided_by_opening : {false, true}) {
      const double held = coverage(plan, {-150, -20, 50, 120}, decided_by_opening);
      BOOST_TEST((held >= 92.5 && held <= 98), seats << " seats: " << held);
    }
  }
}

BOOST_AUTO_TEST_CASE(intervals_also_hold_for_equal_bots_that_have_good_and_bad_spells) {
  TournamentPlan plan = plan_for(3, 3, 3000);
  plan.rules = {.players = 3, .lives = 1};
  const Schedule schedule{plan};
  Random random{5};
  int misses = 0;
  for (int run = 0; run < 60; ++run) {
    Tally tally{plan};
    std::vector<double> elos(3);
    for (std::uint64_t number = 0; number < schedule.size(); ++number) {
      if (random.chance(0.05)) elos[random.below(3)] = 400 * (random.fraction() - 0.5);
      const Fixture fixture = fixture_of(schedule, number);
      tally.add(
          lost_by(plan, fixture, draw_losers(plan.rules, fixture.seating, elos, random), number));
    }
    for (const Rating& rating : rank_bots(tally).ratings)
      misses += rating.low > 0 || rating.high < 0 ? 1 : 0;
  }
  BOOST_TEST(misses <= 20, misses << " of 180");
}

BOOST_AUTO_TEST_CASE(the_most_wins_come_first_whatever_the_other_places) {
  TournamentPlan plan = plan_for(3, 3, 1200);
  plan.rules = {.players = 3, .lives = 1};
  const Schedule schedule{plan};
  Tally tally{plan};
  for (std::uint64_t number = 0; number < 1200; ++number) {
    // Bot 2 is the first out of every match that it does not win.
    std::vector losers{BotId{2}, BotId{number < 468 + 371 ? 1U : 0U}};
    if (number < 468) losers = {BotId{0}, BotId{1}};
    tally.add(lost_by(plan, fixture_of(schedule, number), losers, number));
  }
  const Standings standings = rank_bots(tally);
  BOOST_TEST((standings.ranking == std::vector{BotId{2}, BotId{0}, BotId{1}}));
  BOOST_CHECK_SMALL(standings.lead.elo - 400 * std::log10(468.0 / 371), 0.2);
  BOOST_TEST(test::contains(summary_text(tally), "b2 won, 40 Elo ahead of b0"));
}

BOOST_AUTO_TEST_CASE(one_finished_match_counts_and_a_bot_without_one_is_unranked) {
  for (const int bots : {2, 3}) {
    const TournamentPlan plan = plan_for(bots, 2, 10);
    Tally tally{plan};
    tally.add(lost_by(plan, fixture_of(Schedule{plan}, 0), {BotId{0}}, 0));
    const Standings standings = rank_bots(tally);
    BOOST_TEST((standings.ranks[0] == 2 && standings.ranks[1] == 1 && !standings.is_settled()));
    if (bots == 2) continue;
    BOOST_TEST(index(standings.ranking.back()) == 2U);
    BOOST_TEST(summary_json(tally).at("bots").at(2).at("rank").is_null());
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
  BOOST_TEST(standings.first_bot.value().rating().low > 100);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
