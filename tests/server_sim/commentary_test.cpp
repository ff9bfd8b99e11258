// Which move lost a round or a match, as pages and the terminal are told.
#include "server_sim/results/commentary.hpp"

#include <boost/json/value.hpp>
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "engine/text/strings.hpp"
#include "tests/server_sim/made_up_matches.hpp"
#include "tests/support/expect.hpp"

namespace ghost::sim {
namespace {

struct Commented {
  /// Each reply is a letter, "!", or "=" and a word.
  MatchRecord played(std::string_view replies) const {
    Referee referee{game, {}};
    for (const std::string_view reply : split(replies, " ")) {
      const Move move = reply == "!" ? Move::challenge() : Move::add(reply[0]);
      referee.take(reply[0] == '=' ? Reply{Sequence{reply.substr(1)}} : move);
    }
    return {.fixture = fixture_of(Schedule{plan}, 0), .verdicts = referee.verdicts()};
  }
  /// Its place among the steps, and its remark.
  std::string losing_move(std::string_view replies) const {
    const Reviewer reviewer{game, plan.rules};
    const RoundCommentary round = annotate_rounds(plan, played(replies), &reviewer).at(0);
    return fmt::format("{} {}", round.losing_step, round.steps.at(round.losing_step).remark);
  }
  void choose(const Rules& rules, const WordList& words) {
    plan = plan_for(rules.players, rules.players, 6);
    plan.rules = rules;
    game = Game{rules, words};
  }

  TournamentPlan plan = plan_for(2, 2, 2);
  Game game{plan.rules, seven_words()};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(conclusions, Commented)

BOOST_AUTO_TEST_CASE(the_losing_move_is_the_last_one_that_threw_the_round_away) {
  BOOST_TEST(losing_move("h ! =") == "2 throws away a safe round; safe: HOST");
  BOOST_TEST(losing_move("x y ! =") == "1 throws away a safe round; safe: challenge");
  // G loses to H, but O lets the opener off. Then it challenges a true start.
  BOOST_TEST(losing_move("g o ! =goat").starts_with("2 throws away a safe round; safe: A N"));
  BOOST_TEST(losing_move("h o s t !") == "3 ");
}

BOOST_AUTO_TEST_CASE(a_safe_move_that_throws_away_a_won_match_is_marked) {
  // After G both letters are safe. Against A the third seat is left with the last word to finish.
  choose({.players = 3, .lives = 1}, WordList{{"gabcd", "gxyzuv", "hotel"}});
  const Reviewer reviewer{game, plan.rules};
  int marks = 0;
  for (const char* replies : {"g a b c d !", "g x y z u v !", "h o t e l !"}) {
    const RoundCommentary round = annotate_rounds(plan, played(replies), &reviewer).at(0);
    std::vector<double> before = reviewer.solution_for({})->chances(Scoreboard{plan.rules});
    for (const Step& step : round.steps) {
      const bool has_lost_it = step.chances[index(step.seat)] < before[index(step.seat)] - 0.1;
      BOOST_TEST(step.hurts_match == (has_lost_it && !step.marks.blunder), replies);
      if (step.hurts_match) ++marks;
      before = step.chances;
    }
  }
  BOOST_TEST(marks > 0);
}

BOOST_AUTO_TEST_CASE(the_page_and_the_terminal_say_the_same_of_any_match) {
  for (const int players : {2, 3, 4}) {
    choose({.players = players, .lives = 2, .opening = players % 2}, seven_words());
    const Reviewer reviewer{game, plan.rules};
    for (const MatchRecord& match : haphazard_matches(plan)) {
      const std::string text = match_text(plan, match, &reviewer);
      const boost::json::object page = match_json(plan, match, &reviewer);
      for (const auto& round : page.at("rounds").as_array()) {
        double sum = 0;
        for (const auto& chance : round.at("chances").as_array()) sum += chance.as_double();
        BOOST_TEST(std::abs(sum - 1) < 0.003);
        for (std::size_t at = 0; const auto& step : round.at("steps").as_array()) {
          const std::string prefix = round.at("losing_step") == at++ ? "the losing move: " : "  ";
          if (const auto* remark = step.as_object().if_contains("remark"))
            BOOST_TEST(test::contains(text, prefix + remark->as_string().c_str() + '\n'));
        }
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::sim
