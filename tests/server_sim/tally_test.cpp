#include "server_sim/results/tally.hpp"

#include <map>
#include <set>

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/text/strings.hpp"
#include "server_sim/results/commentary.hpp"
#include "server_sim/results/summary.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

using test::contains;

Tally tally_of(const TournamentPlan& plan, const std::vector<MatchRecord>& matches) {
  Tally tally{plan};
  for (const MatchRecord& match : matches) tally.add(match);
  return tally;
}

/// Plays a match in which '?' challenges and a word in capitals is named.
MatchRecord scripted(const TournamentPlan& plan, const Game& game,
                     const std::vector<std::string>& replies) {
  MatchRecord match{fixture_of(Schedule{plan}, 0)};
  Referee referee{game, 0};
  for (const std::string& reply : replies) {
    match.reply_times.push_back(
        {referee.asked(), static_cast<std::uint32_t>(10 * match.reply_times.size())});
    if (is_capital(reply[0])) {
      referee.name_word(to_lower(reply));
    } else {
      referee.play(reply == "?" ? Move::challenge() : Move::add(reply[0]));
    }
  }
  match.verdicts = referee.verdicts();
  return match;
}

std::string marks_of(const RoundCommentary& commentary) {
  std::string marks;
  for (const Step& step : commentary.steps)
    marks += (step.marks.bluff ? "bB" : ".!")[step.marks.blunder ? 1 : 0];
  return marks;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(schedule)

BOOST_AUTO_TEST_CASE(each_deal_puts_each_bot_of_its_table_in_each_seat) {
  const Schedule schedule{plan_for(5, 3, 7)};
  BOOST_TEST(schedule.size() == 70U);
  std::map<std::uint64_t, int> per_table;
  std::map<std::uint64_t, std::set<std::pair<BotId, int>>> seated;
  std::set<std::uint64_t> openings;
  for (std::uint64_t number = 0; number < schedule.size(); ++number) {
    const Fixture fixture = fixture_of(schedule, number);
    BOOST_TEST(std::ranges::is_permutation(fixture.seating, schedule.table(fixture.table)));
    ++per_table[fixture.table];
    for (int seat = 0; seat < 3; ++seat) seated[fixture.deal].emplace(fixture.seating[seat], seat);
    openings.insert(schedule.seeds().opening(fixture).value);
  }
  for (const auto& [table, matches] : per_table) BOOST_TEST(matches == 7);
  for (const auto& [deal, pairs] : seated) BOOST_TEST(pairs.size() == (deal < 20 ? 9U : 3U));
  BOOST_TEST(openings.size() == 30U);
}

BOOST_AUTO_TEST_CASE(the_order_never_changes_as_stored_matches_go_by_their_numbers) {
  const auto seatings = [](const TournamentPlan& plan) {
    const Schedule schedule{plan};
    std::string text;
    for (std::uint64_t number = 0; number < schedule.size(); ++number) {
      for (const BotId bot : fixture_of(schedule, number).seating)
        text += std::to_string(index(bot));
      text += ' ';
    }
    return text;
  };
  BOOST_TEST(seatings(plan_for(4, 2, 3)) ==
             "01 10 12 21 23 32 03 30 02 20 13 31 01 12 23 03 02 13 ");
  BOOST_TEST(seatings(plan_for(4, 3, 2)) == "021 210 310 103 203 032 321 213 ");
}

BOOST_AUTO_TEST_CASE(a_gauntlet_seats_the_first_bot_at_every_table) {
  TournamentPlan plan = plan_for(5, 3, 1);
  plan.format = Format::gauntlet;
  const Schedule schedule{plan};
  BOOST_TEST(schedule.table_count() == 6U);
  for (int table = 0; table < 6; ++table) BOOST_TEST(index(schedule.table(table)[0]) == 0U);
}

BOOST_AUTO_TEST_CASE(impossible_and_huge_plans_are_refused) {
  const auto refusal = [](const TournamentPlan& plan) {
    return test::refusal_of([&] { Schedule{plan}; });
  };
  BOOST_TEST(contains(refusal(plan_for(2, 3, 1)), "3 seats, but there are 2 bots"));
  BOOST_TEST(contains(refusal(plan_for(64, 32, 1)), "limit of 4000000 seats"));
  BOOST_TEST(contains(refusal(plan_for(3, 2, max_matches)), "lower --matches"));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(tally)

BOOST_AUTO_TEST_CASE(a_match_is_counted_for_each_bot_and_seat) {
  TournamentPlan plan = plan_for(3, 3, 2);
  plan.rules = {.players = 3, .lives = 1};
  const Fixture fixture{.seating = {BotId{2}, BotId{0}, BotId{1}}};
  MatchRecord match = lost_by(plan, fixture, {BotId{0}, BotId{2}}, 0);
  match.verdicts[1].reason = Reason::late;
  match.reply_times = {{Seat{0}, 40}};
  const auto summary = summary_json(tally_of(plan, {match}));
  const auto number_at = [&](const char* pointer) {
    return boost::json::value(summary).at_pointer(pointer).to_number<double>();
  };
  BOOST_TEST(number_at("/bots/0/rounds") == 1);
  BOOST_TEST(number_at("/bots/0/forfeits") == 0);
  BOOST_TEST(number_at("/bots/1/wins") == 1);
  BOOST_TEST(number_at("/bots/1/seats/2/wins") == 1);
  BOOST_TEST(number_at("/bots/2/rounds") == 2);
  BOOST_TEST(number_at("/bots/2/forfeits") == 1);
  BOOST_TEST(number_at("/bots/2/rounds_lost_by_reason/late") == 1);
  BOOST_TEST(number_at("/bots/2/reply_us/max") == 40);
  BOOST_TEST(number_at("/seats/1/rounds_lost") == 1);
  BOOST_TEST(summary.at("complete") == false);
}

BOOST_AUTO_TEST_CASE(a_shared_first_place_is_a_draw) {
  const TournamentPlan plan = plan_for(3, 3, 1);
  const Tally tally = tally_of(plan, {lost_by(plan, fixture_of(Schedule{plan}, 0), {BotId{1}}, 0)});
  BOOST_TEST(tally.bots()[0].totals().wins == 0U);
  BOOST_TEST(tally.bots()[0].totals().draws == 1U);
  BOOST_TEST(tally.bots()[1].totals().losses() == 1U);
}

BOOST_AUTO_TEST_CASE(unplayed_cipher_jobs_are_not_submitted) {
  TournamentPlan plan = plan_for(2, 2, 0);
  plan.ciphers.jobs_per_bot = 1;
  Tally tally{plan};
  tally.add(CipherRecord{.bot = BotId{0}, .outcome = CipherOutcome::correct});
  BOOST_TEST(!tally.is_complete());
  tally.add(CipherRecord{.bot = BotId{1}, .outcome = CipherOutcome::unplayed});
  BOOST_TEST(tally.is_complete());
  BOOST_TEST(tally.ciphers().submitted() == 1U);
}

BOOST_AUTO_TEST_CASE(any_order_and_any_split_give_the_same_summary) {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random{seed};
    const int seats = 2 + random.below(3);
    TournamentPlan plan = plan_for(seats + random.below(2), seats, 1 + random.below(80));
    plan.rules.rounds = 1 + random.below(3);
    plan.seed = seed;
    if (plan.entrants.size() == 2) plan.sprt.emplace();
    std::vector<MatchRecord> matches = haphazard_matches(plan);
    const Tally in_order = tally_of(plan, matches);

    random.shuffle(matches);
    std::vector<Tally> parts(3, in_order.blank());
    for (const MatchRecord& match : matches) parts[random.below(3)].add(match);
    parts[1].merge(parts[2]);
    parts[0].merge(parts[1]);
    BOOST_TEST(summary_json(parts[0]) == summary_json(in_order));
  }
}

BOOST_AUTO_TEST_CASE(the_digest_follows_numbers_seats_and_moves_but_not_times) {
  const TournamentPlan plan = plan_for(2, 2, 4);
  const auto digest_after = [&](const auto& change) {
    MatchRecord match = lost_by(plan, fixture_of(Schedule{plan}, 0), {BotId{0}}, 0);
    change(match);
    return tally_of(plan, {match}).digest();
  };
  const std::set<std::string> digests{
      digest_after([](MatchRecord&) {}),
      digest_after([](MatchRecord& match) { match.fixture.number = 2; }),
      digest_after([](MatchRecord& match) { std::ranges::reverse(match.fixture.seating); }),
      digest_after([](MatchRecord& match) { match.verdicts[0].round.sequence.push_back('a'); }),
      digest_after([](MatchRecord& match) { match.verdicts[0].word.push_back('a'); }),
      digest_after([](MatchRecord& match) { match.verdicts[0].reason = Reason::late; })};
  BOOST_TEST(digests.size() == 6U);
  BOOST_TEST(digests.contains(digest_after([](MatchRecord& match) { match.reply_times = {{}}; })));
}

BOOST_AUTO_TEST_CASE(nothing_played_is_valid_json_and_says_so) {
  for (const int seats : {2, 3}) {
    const Tally tally{plan_for(3, seats, 10)};
    const std::string json = boost::json::serialize(summary_json(tally));
    BOOST_TEST(boost::json::parse(json).at_pointer("/bots/0/rating/high") == 2000.0);
    BOOST_TEST(contains(summary_text(tally), "unfinished: 0 of"));
    BOOST_TEST(!contains(summary_text(tally), "Elo"));
    BOOST_TEST(!contains(summary_text(tally) + details_text(tally), "nan"));
  }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(commentary)

// After "ho", s is safe and t is not: HOST falls on the other seat, and HOTEL on the opener.
BOOST_AUTO_TEST_CASE(bluffs_and_blunders_are_marked) {
  TournamentPlan plan = plan_for(2, 2, 1);
  plan.rules.rounds = 4;
  const Game game{plan.rules, seven_words()};
  const MatchRecord match = scripted(plan, game,
                                     {"h", "o", "s", "x", "?", "HOST",  // cornered, it bluffs
                                      "h", "o", "t", "?", "HOTEL",      // each gives the round away
                                      "?",                              // illegal
                                      "h", "o", "s", "t", "e", "l", "?"});
  const Reviewer reviewer{game, plan.rules};
  const auto commentaries = annotate_rounds(plan, match, &reviewer);
  BOOST_REQUIRE(commentaries.size() == 4U);
  BOOST_TEST(marks_of(commentaries[0]) == "...b..");
  BOOST_TEST(marks_of(commentaries[1]) == "..!!.");
  BOOST_TEST(marks_of(commentaries[3]) == "....!..");
  BOOST_TEST(commentaries[1].ending == "b0 challenged, but b1 had HOTEL.");
  BOOST_TEST(commentaries[3].steps[0].microseconds.value_or(0) == 120U);
  BOOST_TEST(marks_of(annotate_rounds(plan, match, nullptr)[1]) == ".....");

  const std::string text = match_text(plan, match, &reviewer);
  BOOST_TEST(contains(text, "b1  HOSX        30.0 µs  the losing move: a bluff\n"));
  BOOST_TEST(contains(text, "b0 made an illegal reply. That makes G-H."));

  plan.rules.rounds = 1;
  const Game short_game{plan.rules, seven_words()};
  const MatchRecord needless = scripted(plan, short_game, {"h", "o", "x", "?", "HOST"});
  const Reviewer short_reviewer{short_game, plan.rules};
  BOOST_TEST(marks_of(annotate_rounds(plan, needless, &short_reviewer)[0]) == "..B..");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
