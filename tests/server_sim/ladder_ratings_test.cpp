#include <boost/test/unit_test.hpp>

#include "server_sim/stats/bradley_terry.hpp"
#include "tests/server_sim/made_up_field.hpp"

namespace ghost::sim {

namespace {

/// `deals` has how many deals of two matches the first bot won none, one and both of.
PairScore pair_with(std::uint32_t first, std::uint32_t second, std::array<std::int64_t, 3> deals) {
  PairScore pair{BotId{first}, BotId{second}, 0, 0, {}, {PeriodScore{}}};
  for (std::uint8_t points = 0; const std::int64_t count : deals) {
    pair.sample.add({points, 2}, 2 * count);
    pair.periods[0].points += points * count;
    pair.periods[0].comparisons += 2 * count;
    points += 2;
  }
  pair.matches = pair.distinct_matches = pair.comparisons();
  return pair;
}

std::vector<Rating> fit_from_anchor(std::size_t bots, std::vector<PairScore> pairs) {
  return fit_bradley_terry({bots, 2, 2, BotId{0}, std::move(pairs)}).ratings;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(ladder_ratings)

BOOST_AUTO_TEST_CASE(gaps_add_up_along_a_chain_from_the_anchor) {
  // Independent matches, of which the first bot wins a quarter.
  constexpr std::array<std::int64_t, 3> deals{2813, 1874, 313};
  const std::vector<Rating> ratings =
      fit_from_anchor(5, {pair_with(0, 1, deals), pair_with(1, 2, deals), pair_with(3, 4, deals)});
  BOOST_TEST((ratings[0].elo == 0 && ratings[0].high == 0));
  // Odds of 3 to 1 are 190.85 Elo, and 10,000 such matches have a margin of 7.86.
  BOOST_TEST(std::abs(ratings[1].elo - 190.85) < 0.2);
  BOOST_TEST(std::abs(ratings[2].elo - 381.70) < 0.4);
  BOOST_TEST(std::abs(ratings[1].high - ratings[1].elo - 7.86) < 0.2);
  BOOST_TEST(std::abs(ratings[2].high - ratings[2].elo - 7.86 * std::sqrt(2)) < 0.2);
  BOOST_TEST((!ratings[3].is_bounded() && !ratings[4].is_bounded()));
}

BOOST_AUTO_TEST_CASE(an_unbeaten_bot_has_a_finite_rating) {
  const Rating rating = fit_from_anchor(2, {pair_with(0, 1, {50, 0, 0})})[1];
  BOOST_TEST((rating.elo > 600 && rating.elo < 1000 && rating.low > 0));
}

BOOST_AUTO_TEST_CASE(repeats_are_counted_exactly_at_first_and_then_estimated) {
  DistinctMatches matches{1024};
  for (std::uint64_t value = 0; value < 600; ++value) matches.add(value % 200);
  BOOST_TEST(matches.distinct() == 200U);
  for (std::uint64_t value = 0; value < 20'000; ++value) matches.add(value % 5000);
  BOOST_TEST((matches.distinct() > 4500 && matches.distinct() < 5500));
}

BOOST_AUTO_TEST_CASE(one_match_that_is_repeated_among_many_new_ones_is_noticed) {
  DistinctMatches all_new{256};
  DistinctMatches half_new{256};
  for (std::uint64_t value = 0; value < 20'000; ++value) {
    all_new.add(value);
    half_new.add(value % 2 == 0 ? value : 1);
  }
  BOOST_TEST(all_new.distinct() == 20'000U);
  BOOST_TEST((half_new.distinct() > 8000 && half_new.distinct() < 12'000));
}

BOOST_AUTO_TEST_CASE(repeats_do_not_narrow_an_interval) {
  const auto margin_after = [](std::uint64_t matches) {
    MadeUpField field{{.bots = 2, .spread = 50, .lines = 10}, 1};
    field.play_ladder(matches);
    const Rating rating = rank_bots(field.tally()).ratings[1];
    return rating.high - rating.elo;
  };
  BOOST_TEST(margin_after(2000) > 0.9 * margin_after(200));
}

BOOST_AUTO_TEST_CASE(intervals_hold_the_true_rating_about_95_times_in_100) {
  for (const int seats : {2, 3}) {
    constexpr int fields = 30;
    double covered = 0;
    for (int seed = 0; seed < fields; ++seed) {
      MadeUpField field{{.bots = 5, .seats = seats, .spread = 150}, derive_seed(seed, seats, 0)};
      field.play_ladder(120);
      covered += field.covered_share() / fields;
    }
    BOOST_TEST((covered > 0.87 && covered < 0.995), seats << " seats: " << covered);
  }
}

BOOST_AUTO_TEST_CASE(close_opponents_meet_most) {
  MadeUpField field{{.bots = 12, .spread = 600}, 3};
  field.play_ladder(1200);
  double played = 0;
  double of_all_pairs = 0;
  for (std::uint32_t first = 0; first < 12; ++first) {
    for (std::uint32_t second = 0; second < first; ++second) {
      const double gap = std::abs(field.true_rating(first) - field.true_rating(second));
      const HeadToHead record = places_between(field.tally(), BotId{first}, BotId{second});
      played += gap * static_cast<double>(record.count()) / 1200;
      of_all_pairs += gap / 66;
    }
  }
  BOOST_TEST(played < of_all_pairs / 2);
}

BOOST_AUTO_TEST_CASE(bots_that_are_far_from_the_anchor_are_still_told_apart) {
  MadeUpField field{{.bots = 40, .spread = 2500}, 1};
  field.play_ladder(3000);
  BOOST_TEST(field.misordered_share() < 0.03);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
