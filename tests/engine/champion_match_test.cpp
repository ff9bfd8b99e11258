// The champion in whole matches of three or more seats.

#include <boost/test/unit_test.hpp>

#include "tests/engine/arena.hpp"
#include "tests/engine/champion_games.hpp"
#include "tests/engine/match_answers.hpp"
#include "tests/engine/rivals/deceiver.hpp"
#include "tests/engine/rivals/match_valuer.hpp"

namespace ghost::test {
namespace {

/// Whether the first entrant, a champion, takes the second for a rational player.
bool takes_for_rational(Arena& arena) {
  const champion::Memory memory = memory_in(arena.strategy(0).memory()());
  return memory.find_profile(champion::opponent_named("bot-1"), Disclosure::open)->is_rational();
}

double percent_won_among_champions(std::unique_ptr<Strategy> outsider, const Rules& rules) {
  Arena arena{rules, american_words()};
  arena.add(std::move(outsider));
  arena.fill("champion");
  return arena.play(900).percent_won();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(the_champion_in_whole_matches)

BOOST_AUTO_TEST_CASE(with_one_life_each_it_answers_que_with_the_letter_that_wins_the_match) {
  const Rules rules{.players = 3, .lives = 1};
  const SolvedGame game = solve_game(rules, american_words(), {});
  const auto champion = make_strategy("champion");
  champion->enter(rules, game.dictionary);
  finish_tasks(*champion);
  const std::array<std::string_view, 3> names{"a", "b", "c"};
  Round round = Round::start(Scoreboard{rules}, "");
  round.append("que");
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Participant seat{*champion, {rules, *game.dictionary, {}, names, Seat{0}, seed}};
    BOOST_TEST(std::get<Move>(seat.reply_to(round)).letter() == 'n');
  }
}

BOOST_AUTO_TEST_CASE(it_wins_as_often_as_the_best_response_also_with_house_words_and_in_a_variant) {
  const HouseWords house{{"jazzier", "qat", "xyzzy"}, {"quench"}};
  for (const Rules& rules : {Rules{.players = 3}, Rules{.players = 4, .lives = 2, .opening = 1},
                             Rules{.players = 3, .lives = 2, .variant = variants[1]}}) {
    for (const Baseline others : {Baseline::random, Baseline::minimax}) {
      Arena arena{rules, some_words(), 1, house};
      arena.add(make_strategy("champion"));
      arena.fill(to_string(others));
      BOOST_TEST(arena.play(2400).percent_won() > best_response_to(others, arena.game()) - 2.5);
    }
  }
}

BOOST_AUTO_TEST_CASE(it_exploits_the_habits_of_players_that_fit_no_style) {
  Arena arena{{.players = 3}, american_words()};
  arena.add(make_strategy("champion"));
  for (int seat = 1; seat < 3; ++seat) arena.add(std::make_unique<LeaderHitter>());
  BOOST_TEST(arena.play(600).percent_won() > 50);
}

BOOST_AUTO_TEST_CASE(it_tells_a_rational_player_by_its_moves_alone) {
  for (const std::string_view others :
       {"champion", "equilibrium", "minimax", "contest", "random"}) {
    Arena arena{{.players = 3, .opening = 2}, some_words()};
    arena.add(make_strategy("champion"));
    arena.fill(others);
    arena.play(90);
    BOOST_TEST(takes_for_rational(arena) == (others == "champion" || others == "equilibrium"),
               others);
  }
}

BOOST_AUTO_TEST_CASE(an_outsider_among_champions_gains_little_by_learning_or_deceiving) {
  constexpr double limit = 100.0 / 3 + 3;
  const Rules rules{.players = 3};
  BOOST_TEST(percent_won_among_champions(std::make_unique<MatchValuer>(), rules) < limit);
  BOOST_TEST(percent_won_among_champions(std::make_unique<MatchValuer>(),
                                         {.players = 3, .no_repeats = true}) < limit);
  BOOST_TEST(percent_won_among_champions(
                 std::make_unique<Feigner>(make_strategy("equilibrium"), 0.05), rules) < limit);
  BOOST_TEST(
      percent_won_among_champions(std::make_unique<Deceiver>(make_strategy("minimax"), 20,
                                                             make_strategy("equilibrium"), 20),
                                  rules) < limit);
}

BOOST_AUTO_TEST_CASE(with_a_private_dictionary_that_it_knows_in_full_it_wins_every_won_duel) {
  for (const double feigned : {0.0, 0.3}) {
    Arena arena{{.disclosure = Disclosure::withheld}, american_words()};
    arena.add(make_strategy("champion"));
    arena.add(std::make_unique<Feigner>(make_strategy("minimax"), feigned));
    BOOST_TEST(arena.play(400).wins == 200);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
