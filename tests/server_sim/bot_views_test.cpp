#include "server_sim/web/bot_views.hpp"

#include <algorithm>

#include <boost/json/value.hpp>
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "server_sim/results/bot_report.hpp"
#include "server_sim/results/results.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/files.hpp"

namespace ghost::sim {
namespace {

/// Follows the list from page to page.
std::vector<std::uint64_t> all_listed(const BotSearch& search, MatchFilter filter) {
  for (std::vector<std::uint64_t> numbers;;) {
    const boost::json::object page = search.matches_view(filter);
    BOOST_TEST(page.at("matches").as_array().size() <= BotSearch::matches_per_page);
    for (const boost::json::value& match : page.at("matches").as_array()) {
      numbers.push_back(match.at("number").to_number<std::uint64_t>());
    }
    if (page.at("before").is_null()) return numbers;
    filter.before = page.at("before").to_number<std::uint64_t>();
  }
}

/// In a match of one round, one bot is last and all the others share first place.
bool fits_one_round(const MatchRecord& match, BotId bot, std::optional<BotId> opponent,
                    std::string_view result, bool was_late) {
  const std::vector<BotId>& seating = match.fixture.seating;
  const BotId loser = seating[index(match.verdicts[0].loser)];
  const auto plays = [&](BotId one) { return std::ranges::count(seating, one) == 1; };
  if (!plays(bot) || !plays(opponent.value_or(bot))) return false;
  if (was_late && (loser != bot || match.verdicts[0].reason != Reason::late)) return false;
  if (loser == bot) return result == "lost";
  return result == (loser == opponent ? "won" : "drawn");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(bot_views)

BOOST_AUTO_TEST_CASE(a_list_has_each_match_that_fits_once_wherever_it_is_kept) {
  const TournamentPlan plan = plan_for(4, 3, 90);
  std::vector<MatchRecord> matches = haphazard_matches(plan);
  const test::TempFolder folder;
  Results stored{plan, seven_words(), ResultsFile{folder.path("club.db"), OpenMode::create}};
  MatchArchive archive{plan, folder.path("club.db")};
  for (const MatchRecord& match : matches) {
    if (match.fixture.number % 3 != 0) stored.add(match);
    if (match.fixture.number % 3 != 2) archive.add(match);
  }
  stored.close();

  std::ranges::reverse(matches);
  const auto check = [&](std::optional<BotId> opponent, std::string_view result, bool was_late) {
    std::vector<std::uint64_t> expected;
    for (const MatchRecord& match : matches) {
      if (fits_one_round(match, BotId{1}, opponent, result, was_late))
        expected.push_back(match.fixture.number);
    }
    const std::string query = fmt::format("result={}{}{}", result, opponent ? "&opponent=3" : "",
                                          was_late ? "&reason=late" : "");
    const MatchFilter filter = MatchFilter::parse(BotId{1}, query).value_or(MatchFilter{});
    BOOST_TEST(all_listed({archive, plan}, filter) == expected, query);
    BOOST_TEST((result != "lost" || !expected.empty()), query);
  };
  for (const std::optional<BotId> opponent : {std::optional<BotId>{}, std::optional{BotId{3}}}) {
    for (const std::string_view result : {"won", "drawn", "lost"}) {
      check(opponent, result, false);
      check(opponent, result, true);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_report_has_the_whole_record_when_old_matches_are_gone) {
  TournamentPlan plan = plan_for(2, 2, 2000);
  plan.rules = {.lives = 100};  // so that fewer matches are kept
  const Schedule schedule{plan};
  MatchArchive archive{plan, ""};
  Tally tally{plan};
  MatchRecord match = lost_by(plan, fixture_of(schedule, 0), std::vector(100, BotId{0}), 0);
  // The first seat loses every match.
  for (std::uint64_t number = 0; number < schedule.size(); ++number) {
    match.fixture = fixture_of(schedule, number);
    archive.add(match);
    tally.add(match);
  }
  const std::uint64_t first = archive.kept().first;
  BOOST_TEST(first > 0U);
  const boost::json::value report = BotSearch{archive, plan}.report_view(BotId{0}, &tally, nullptr);
  BOOST_TEST(report.at("matches") == 2000);
  BOOST_TEST(report.at_pointer("/opponents/0/behind") == 1000);
  BOOST_TEST(report.at("lists_start_at") == first);
  BOOST_TEST(report.at_pointer("/lost_matches/0") == 2000 - 2 * BotReport::max_listed);
  BOOST_TEST(report.at("more_lost_matches") == 1000 - BotReport::max_listed);
}

BOOST_AUTO_TEST_CASE(memory_holds_a_bounded_number_of_rejected_replies) {
  const TournamentPlan plan = plan_for(2, 2, MatchArchive::max_rejected_kept + 1);
  const Schedule schedule{plan};
  MatchArchive archive{plan, ""};
  for (std::uint64_t number = 0; number < schedule.size(); ++number) {
    MatchRecord match = lost_by(plan, fixture_of(schedule, number), {BotId{0}}, 0);
    match.rejected = {{0, "nonsense"}};
    archive.add(match);
  }
  const MatchRecord last = archive.find(schedule.size() - 1, plan).value_or(MatchRecord{});
  BOOST_TEST((last.verdicts.size() == 1 && last.rejected.empty()));
  BOOST_TEST(archive.find(0, plan).value_or(MatchRecord{}).rejected.size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
