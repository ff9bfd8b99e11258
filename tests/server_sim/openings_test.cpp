#include <map>
#include <set>

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>

#include "common/store/settings.hpp"
#include "engine/rules/permutation.hpp"
#include "server_sim/results/summary.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

/// The 40 words "aaxy" to "ehxy", each with an opening of its own.
WordList forty_words() {
  std::vector<std::string> words;
  for (const char first : std::string_view{"abcde"}) {
    for (const char second : std::string_view{"abcdefgh"})
      words.push_back({first, second, 'x', 'y'});
  }
  return WordList{std::vector<std::string_view>(words.begin(), words.end())};
}

/// Every round ends in a word, so that --no-repeats uses its opening up.
MatchRecord played_to_words(const Game& game, const Schedule& schedule, std::uint64_t number) {
  MatchRecord match{fixture_of(schedule, number)};
  Referee referee{game, schedule.seeds().opening(match.fixture)};
  while (!referee.finished()) {
    referee.play(Move::add(referee.round().sequence.size() == 2 ? 'x' : 'y'));
  }
  match.verdicts = referee.verdicts();
  return match;
}

TournamentPlan distinct_plan(int bots, int seats, std::uint64_t matches) {
  TournamentPlan plan = plan_for(bots, seats, matches);
  plan.rules.opening = 2;
  plan.rules.completion = Completion::automatic;
  plan.distinct_openings = true;
  plan.opening_count = 40;
  return plan;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(distinct_openings)

BOOST_AUTO_TEST_CASE(a_shuffle_has_each_item_once) {
  for (std::uint64_t count = 1; count < 300; ++count) {
    std::set<std::uint64_t> items;
    for (std::uint64_t at = 0; at < count; ++at) items.insert(shuffled_item(count, at, count));
    BOOST_TEST((items.size() == count && *items.rbegin() == count - 1));
  }
}

BOOST_AUTO_TEST_CASE(the_shuffle_never_changes_as_stored_tournaments_resume_with_it) {
  std::string order;
  for (std::uint64_t at = 0; at < 10; ++at) order += std::to_string(shuffled_item(1, at, 10));
  BOOST_TEST(order == "4952068317");
}

BOOST_AUTO_TEST_CASE(none_repeats_at_a_table_until_they_run_out) {
  Random random{5};
  int ran_out = 0;
  for (int run = 0; run < 100; ++run) {
    const int seats = 2 + random.below(2);
    TournamentPlan plan = distinct_plan(seats + random.below(2), seats, 1 + random.below(40));
    plan.seed = random.next();
    plan.rules.lives = 1 + random.below(4);
    plan.rules.rounds = random.below(6);
    plan.rules.no_repeats = random.chance(0.5);
    const Game game{plan.rules, forty_words()};
    BOOST_REQUIRE(game.opening_count() == 40U);
    const Schedule schedule{plan};
    Tally tally{plan};
    std::map<std::pair<std::uint64_t, int>, std::string> by_deal_and_round;
    std::set<std::pair<std::uint64_t, std::string>> by_table;
    for (std::uint64_t number = 0; number < schedule.size(); ++number) {
      const MatchRecord match = played_to_words(game, schedule, number);
      tally.add(match);
      for (const Verdict& verdict : match.verdicts) {
        const std::string opening{verdict.round.opening().view()};
        const auto [known, is_new] =
            by_deal_and_round.try_emplace({match.fixture.deal, verdict.round.number}, opening);
        BOOST_REQUIRE(known->second == opening);
        if (!is_new || tally.openings_ran_out()) continue;
        BOOST_REQUIRE(by_table.emplace(match.fixture.table, opening).second);
      }
    }
    ran_out += static_cast<int>(tally.openings_ran_out());
  }
  BOOST_TEST((ran_out > 10 && ran_out < 90));
}

BOOST_AUTO_TEST_CASE(the_summary_says_when_they_ran_out) {
  const TournamentPlan plan = distinct_plan(2, 2, 82);
  const Game game{plan.rules, forty_words()};
  const Schedule schedule{plan};
  Tally tally{plan};
  while (tally.matches() < 80) tally.add(played_to_words(game, schedule, tally.matches()));
  BOOST_TEST(!test::contains(summary_text(tally), "ran out"));
  Tally last = tally.blank();
  last.add(played_to_words(game, schedule, 80));
  tally.merge(last);
  BOOST_TEST(test::contains(summary_text(tally), "The 40 openings ran out"));
  BOOST_TEST(serialize(summary_json(*tally.snapshot()).at("openings")) ==
             R"({"count":40,"ran_out":true})");
}

BOOST_AUTO_TEST_CASE(the_setting_is_stored) {
  const TournamentPlan stored = plan_from(settings_of(distinct_plan(2, 2, 2)));
  BOOST_TEST(stored.distinct_openings);
  BOOST_TEST(stored.opening_count == 40U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
