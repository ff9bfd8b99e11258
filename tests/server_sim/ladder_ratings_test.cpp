#include <boost/test/unit_test.hpp>

#include "server_sim/stats/anchored_fit.hpp"
#include "server_sim/stats/repeat_sampler.hpp"
#include "tests/server_sim/made_up_field.hpp"

namespace ghost::sim {

BOOST_AUTO_TEST_SUITE(ladder_ratings)

BOOST_AUTO_TEST_CASE(gaps_add_up_along_a_chain_from_the_anchor) {
  // In deals of two independent matches, a mean of p has the mean square p(1 + p) / 2.
  const auto pair = [](std::uint32_t first, std::uint32_t second, double mean) {
    return PairScore{BotId{first}, BotId{second}, 5000, mean, mean * (1 + mean) / 2};
  };
  const std::vector<Rating> ratings =
      fit_from_anchor(5, 2, 2, {pair(0, 1, 0.25), pair(1, 2, 0.25), pair(3, 4, 0.5)});
  BOOST_TEST((ratings[0].elo == 0 && ratings[0].high == 0));
  // Odds of 3 to 1 are 190.85 Elo, and 10,000 such matches have a margin of 7.86.
  BOOST_TEST(std::abs(ratings[1].elo - 190.85) < 0.2);
  BOOST_TEST(std::abs(ratings[2].elo - 381.70) < 0.4);
  BOOST_TEST(std::abs(ratings[1].high - ratings[1].elo - 7.86) < 0.2);
  BOOST_TEST(std::abs(ratings[2].high - ratings[2].elo - 7.86 * std::sqrt(2)) < 1.6);
  BOOST_TEST((!ratings[3].is_bounded() && !ratings[4].is_bounded()));
}

BOOST_AUTO_TEST_CASE(an_unbeaten_bot_has_a_finite_rating) {
  const Rating rating = fit_from_anchor(2, 2, 2, {{BotId{0}, BotId{1}, 50, 0, 0}})[1];
  BOOST_TEST((rating.elo > 600 && rating.elo < 1000 && rating.low > 0));
}

BOOST_AUTO_TEST_CASE(repeats_are_counted_exactly_at_first_and_then_estimated) {
  RepeatSampler<256> sampler;
  for (std::uint64_t value = 0; value < 600; ++value) sampler.add(scramble(value % 200));
  BOOST_TEST(sampler.distinct() == 200U);
  for (std::uint64_t value = 0; value < 20'000; ++value) sampler.add(scramble(value % 5000));
  BOOST_TEST((sampler.distinct() > 4750 && sampler.distinct() < 5250));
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
      const HeadToHead record = field.tally().pairs().between(BotId{first}, BotId{second});
      played += gap * static_cast<double>(record.count()) / 1200;
      of_all_pairs += gap / 66;
    }
  }
  BOOST_TEST(played < of_all_pairs / 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
