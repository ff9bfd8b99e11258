// The champion with a private dictionary.

#include <boost/test/unit_test.hpp>

#include "engine/strategy/champion/tables/guessed_words.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/champion_games.hpp"

namespace ghost::test {
namespace {

SolvedGame knowing(const Rules& rules, std::string_view words) {
  return solve_game(rules, list_of(words), {});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(the_champion_with_a_private_dictionary)

BOOST_AUTO_TEST_CASE(it_steers_toward_a_word_that_the_opponent_lacks) {
  const WordList words = list_of("xaaaa xbbbb xcccc xdddd");
  Arena arena{private_round, words};
  arena.add(make_strategy("champion"));
  arena.add(make_strategy("minimax"), knowing(private_round, "xaaaa xbbbb xdddd"));
  // As the opener it cannot choose: it loses those rounds unless the opponent's words end on it.
  arena.play(40);
  int losses = 0;
  arena.play(40, [&](const Referee& referee) {
    if (arena.our_seat() == Seat{1} && referee.verdicts().front().loser == Seat{1}) ++losses;
  });
  BOOST_TEST(losses == 0);
}

BOOST_AUTO_TEST_CASE(it_learns_which_words_the_referee_takes_and_refuses) {
  const WordList words = list_of("ghoul ghosts");
  Arena arena{private_round, words};
  arena.add(make_strategy("champion"), knowing(private_round, "aaaa bbbb gxxxxx"));
  arena.add(make_strategy("minimax"));
  BOOST_TEST(arena.play(10).rounds_lost > 2);
  arena.play(100);
  // The second player wins by `ghoul`, of which the champion had never heard.
  BOOST_TEST(arena.play(100).rounds_lost == 50);
}

BOOST_AUTO_TEST_CASE(a_verdict_changes_the_words_of_the_match_at_once) {
  const SolvedGame game = knowing({.disclosure = Disclosure::withheld}, "ghoti");
  const std::array<std::string_view, 2> names{"a", "b"};
  const auto champion = make_strategy("champion");
  champion->enter(game.rules, game.dictionary);
  Participant us{*champion, {game.rules, *game.dictionary, {}, names, Seat{0}, 0}};
  Round round{.seats = SeatSet::first(2)};
  round.append("gho");
  round.play(Move::challenge());
  us.on_verdict({round, Seat{0}, Reason::no_word, Sequence{"ghoti"}});
  us.on_verdict({round, Seat{1}, Reason::failed_challenge, Sequence{"ghost"}});
  const MatchTrie& words = us.view().words();
  BOOST_TEST(spelled(words.letters(words.find("gho"))) == "s");
}

BOOST_AUTO_TEST_CASE(it_challenges_early_once_the_match_has_run_out_of_openings) {
  const SolvedGame game = knowing(
      {.opening = 6, .disclosure = Disclosure::withheld, .no_repeats = true}, "able ablest");
  const std::array<std::string_view, 2> names{"a", "b"};
  const auto champion = make_strategy("champion");
  champion->enter(game.rules, game.dictionary);
  finish_tasks(*champion);
  Round round{.seats = SeatSet::first(2)};
  round.append("able");
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Participant us{*champion, {game.rules, *game.dictionary, {}, names, Seat{0}, seed}};
    BOOST_TEST(std::get<Move>(us.reply_to(round)).is_challenge());
  }
}

BOOST_AUTO_TEST_CASE(it_guesses_words_from_the_patterns_of_its_own) {
  const Trie own{american_words().sample(0.5, 1), 4};
  const champion::GuessedWords guessed{own};
  BOOST_TEST(std::abs(guessed.analogies().coverage() - 0.5) < 0.1);
  int confident = 0;
  int right = 0;
  guessed.trie().for_each_word([&](std::string_view word, NodeId node) {
    const NodeId listed = own.find(word);
    if ((listed != no_node && own.is_word(listed)) || guessed.chance(node) < 0.7) return;
    ++confident;
    if (american_words().find(word)) ++right;
  });
  BOOST_TEST(right > 5000);
  BOOST_TEST(right > 0.7 * confident);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
