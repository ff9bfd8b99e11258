// With the seven words and two seats, the only safe opening is H. After G it is H, and after HO, S.
#include "server_sim/results/bot_report.hpp"

#include <boost/json.hpp>
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "server_sim/results/commentary.hpp"
#include "server_sim/results/results.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

using test::contains;

struct BotReportFixture {
  TournamentPlan plan = plan_for(2, 2, 400);

  /// The replies are letters, "!", "=word" and "late". The bots sit in the order of their ids.
  MatchRecord played(std::uint64_t number, std::string_view replies) const {
    const Game game{plan.rules, seven_words(), plan.house_words};
    Referee referee{game, 0};
    for (const std::string_view reply : split(replies, " ")) {
      if (reply == "late") {
        referee.forfeit(Reason::late);
      } else if (reply.starts_with('=')) {
        referee.name_word(reply.substr(1));
      } else {
        referee.play(reply == "!" ? Move::challenge() : Move::add(reply[0]));
      }
    }
    BOOST_REQUIRE(referee.finished());
    MatchRecord match{{number}, referee.verdicts()};
    for (const Entrant& entrant : plan.entrants) {
      match.fixture.seating.push_back(find_bot(plan, entrant.name));
    }
    return match;
  }

  boost::json::value json_of(const BotReport& report) const {
    const Game game{plan.rules, seven_words(), plan.house_words};
    return bot_report_json(report, &game);
  }

  /// The round, the request, the safe moves and the move.
  std::string blunder_by(int bot, std::string_view replies) const {
    const Game game{plan.rules, seven_words(), plan.house_words};
    const auto found =
        BotReport{plan, static_cast<BotId>(bot)}.first_blunder(played(0, replies), game);
    if (!found) return "none";
    return fmt::format("{}, {}: {}, not {}", found->turn.round.number,
                       request_text(found->turn.round, {}), safe_moves_text(found->safe_moves, {}),
                       answer_text(found->turn.reply, found->turn.round, {}));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(bot_report, BotReportFixture)

BOOST_AUTO_TEST_CASE(the_first_move_that_threw_away_a_safe_round_is_found) {
  BOOST_TEST(blunder_by(0, "g h o s t !") == "0, move at the start: H, not G");
  BOOST_TEST(blunder_by(0, "h o t e l !") == "0, move at HO: S, not T");
  BOOST_TEST(blunder_by(1, "g o a t !") == "0, move at G: H, not O");
  BOOST_TEST(blunder_by(1, "g ! =goat") == "0, move at G: H, not challenge");
  BOOST_TEST(blunder_by(0, "h o s t e l late") == "0, move at HOST: challenge, not E");
  BOOST_TEST(blunder_by(1, "x y ! =") == "0, move at X: challenge, not Y");
  BOOST_TEST(blunder_by(0, "h ! =hat") == "0, word at H: HOST, not HAT");
  BOOST_TEST(blunder_by(1, "h o s t !") == "none");
  BOOST_TEST(blunder_by(0, "h o late") == "none");
}

BOOST_AUTO_TEST_CASE(safety_follows_the_words_in_play) {
  plan.rules.rounds = 2;
  plan.rules.no_repeats = true;
  // Once HOST is used up, H is still safe for the opener only because of HOSTEL.
  BOOST_TEST(blunder_by(1, "h o s t ! g h o s t !") == "1, move at the start: H, not G");
  plan.house_words.banned = {"hostel"};
  BOOST_TEST(blunder_by(1, "h o s t ! g h o s t !") == "none");
}

BOOST_AUTO_TEST_CASE(every_opponent_at_a_table_is_counted) {
  plan = plan_for(3, 3, 3);
  BotReport report{plan, BotId{1}};
  report.add(played(0, "late"));
  report.add(played(1, "h late"));
  report.add(Incident{Incident::Kind::restarted, "b1"});
  report.add(Incident{Incident::Kind::restarted, "b2"});
  const auto json = json_of(report);
  BOOST_TEST(json.at("opponents") == boost::json::parse(R"([
      {"name": "b0", "matches": 2, "ahead": 1, "level": 0, "behind": 1},
      {"name": "b2", "matches": 2, "ahead": 0, "level": 1, "behind": 1}])"));
  BOOST_TEST(json.at("draws") == 1);
  BOOST_TEST(json.at("restarts") == 1);
  BOOST_TEST(json.at_pointer("/rounds_lost_by_reason/late") == 1);
  BOOST_TEST(json.at("lost_matches") == boost::json::parse("[1]"));
}

BOOST_AUTO_TEST_CASE(the_totals_agree_with_the_tally) {
  plan = plan_for(5, 3, 6);
  plan.rules = {.players = 3, .lives = 2};
  Tally tally{plan};
  BotReport report{plan, BotId{3}};
  for (const MatchRecord& match : haphazard_matches(plan)) {
    tally.add(match);
    report.add(match);
  }
  const Totals totals = tally.bots()[3].totals();
  BOOST_TEST(report.totals().matches == 36U);
  BOOST_TEST(report.totals().wins == totals.wins);
  BOOST_TEST(report.totals().rounds == totals.rounds);
  BOOST_TEST(report.forfeit_count() == tally.bots()[3].forfeits());
}

BOOST_AUTO_TEST_CASE(lists_keep_the_highest_numbers_in_any_order) {
  BotReport report{plan, BotId{0}};
  for (std::uint64_t step = 0; step < 130; ++step) report.add(played(step * 7 % 130, "late"));
  const auto json = json_of(report);
  BOOST_TEST(json.at("lost_matches").as_array().size() == 100U);
  BOOST_TEST(json.at_pointer("/lost_matches/99") == 129);
  BOOST_TEST(json.at_pointer("/forfeited_rounds/99/match") == 129);
  BOOST_TEST(json.at("more_lost_matches") == 30);
  BOOST_TEST(json.at("more_forfeited_rounds") == 30);
  BOOST_TEST(contains(bot_report_text(report, {plan.rules, seven_words()}),
                      "These are the latest 100; there are 30 more."));
  BOOST_TEST(!contains(boost::json::serialize(bot_report_json(report, nullptr)), "first_blunder"));
}

BOOST_AUTO_TEST_CASE(an_unknown_name_gets_a_bounded_list) {
  plan = plan_for(42, 2, 1);
  BOOST_TEST(contains(test::refusal_of([&] { find_bot(plan, "b"); }), "'b28', 'b29' and 12 more"));
}

BOOST_AUTO_TEST_CASE(the_command_shows_what_was_stored) {
  const test::TempFolder folder;
  const std::string path = folder.path("club.db");
  MatchRecord match = played(0, "h ! late");
  match.fixture = fixture_of(Schedule{plan}, 0);
  match.rejected = {{0, "host\x1b[2J"}};
  const std::string loser = plan.entrants[index(match.fixture.seating[0])].name;
  Results results{plan, seven_words(), ResultsFile{path, OpenMode::create}};
  results.add(match);
  results.add(Incident{Incident::Kind::absent, "typo", "exited with status 1"});
  results.add(Incident{Incident::Kind::restarted, loser, "crashed"});
  results.close();
  const auto report = [&](const std::string& options) {
    return test::run(test::command("ghost-sim report " + options, {path}));
  };

  const auto json = test::json_of(report("--json --bot " + loser));
  BOOST_TEST(json.at("restarts") == 1);
  BOOST_TEST(json.at("forfeited_rounds") == boost::json::parse(R"([{"match": 0, "round": 0,
      "reason": "late", "request": "word", "sequence": "h", "sent": "host\\x1b[2J",
      "too_old": false}])"));
  BOOST_TEST(contains(report("--bot " + loser).out, "late    word at H  host\\x1b[2J\n"));
  BOOST_TEST(contains(report("--match 0").out, "\n  It sent: host\\x1b[2J\n"));
  BOOST_TEST(test::json_of(report("--match 0 --json")).at_pointer("/rounds/0/sent") ==
             "host\\x1b[2J");
  BOOST_TEST(contains(report("--bot typo").out, "exited with status 1"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
