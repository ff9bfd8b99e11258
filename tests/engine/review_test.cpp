#include "engine/rules/review.hpp"

#include <boost/test/unit_test.hpp>

#include "engine/rules/openings.hpp"
#include "tests/engine/naive_solver.hpp"
#include "tests/engine/small_games.hpp"

namespace ghost::test {

BOOST_AUTO_TEST_SUITE(review)

BOOST_AUTO_TEST_CASE(marks_and_safe_answers_agree_with_the_naive_solver) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random{seed};
    const Rules rules{.players = 2 + random.below(2), .variant = variants[seed % variants.size()]};
    WordSet words = random_words(random, 12, 6);
    std::erase_if(words, [](const std::string& word) { return word.size() < 3; });
    const Dictionary dictionary{list_from(words), 1};
    const MatchTrie in_play{dictionary, rules.players};
    const Solver solver{rules.variant, in_play};
    NaiveSolver naive{rules.variant.name, words};

    Round round = Round::start(Scoreboard{rules}, "");
    for (std::string sequence; !naive.is_word(sequence) && !naive.words_for(sequence).empty();) {
      const int turn = round.sequence.size() % rules.players;
      const bool was_safe = !naive.is_doomed(sequence, rules.players, turn);
      const std::vector<Reply> safe = safe_answers(solver, round).answers;
      std::vector<Move> moves;
      rules.variant.for_each_move(round.sequence, LetterSet::first(3), [&](Move move) {
        const std::string next{move.applied_to(round.sequence).view()};
        const bool is_bluff = naive.words_for(next).empty();
        const bool is_safe = !is_bluff && !naive.is_doomed(next, rules.players, turn);
        const Marks marks = marks_of(solver, round, move);
        BOOST_TEST(marks.bluff == is_bluff, "seed " << seed);
        BOOST_TEST(marks.blunder == (was_safe && !is_safe), "seed " << seed);
        BOOST_TEST((std::ranges::count(safe, Reply{move}) == 1) == is_safe, "seed " << seed);
        moves.push_back(move);
      });
      round.play(moves[random.below(moves.size())]);
      sequence = round.sequence.view();
    }
  }
}

BOOST_AUTO_TEST_CASE(a_move_that_the_search_cannot_judge_is_no_blunder) {
  const Dictionary dictionary{list_of("ghost ghoul goat gong host hostel hotel"), 4};
  const MatchTrie in_play{dictionary};
  const Solver solver{variants[3], in_play};
  const Round round = Round::start(Scoreboard{Rules{}}, "");
  const Marks marks = marks_of(solver, round, Move::add('o'), {.max_steps = 0});
  BOOST_TEST((marks.unjudged && !marks.blunder));
  BOOST_TEST(!safe_answers(solver, round, {.max_steps = 0}).is_complete);
}

BOOST_AUTO_TEST_CASE(openings_are_what_moves_reach_without_making_a_word) {
  const Dictionary dictionary{list_of("at cats"), 2};
  const MatchTrie in_play{dictionary};
  const auto openings = [&](int variant, int length) {
    return list_openings(Solver{variants[variant], in_play}, length);
  };
  BOOST_TEST(openings(0, 2) == "ca");
  BOOST_TEST(openings(1, 2) == "cats");
  BOOST_TEST(openings(1, 3) == "atscat");
  BOOST_TEST(openings(3, 2) == "ascacsctts");
  BOOST_TEST(openings(4, 2) == "acascsctst");
  BOOST_TEST(openings(4, 4).empty());
}

BOOST_AUTO_TEST_CASE(long_openings_are_a_fixed_sample_of_sequences_in_play) {
  const Dictionary dictionary{american_words(), 4};
  const MatchTrie in_play{dictionary};
  const Solver solver{variants[1], in_play};
  const std::string openings = list_openings(solver, 6);
  // Stored tournaments depend on the list.
  BOOST_TEST(openings.size() / 6 == 22'458U);
  BOOST_TEST(mix(0, openings) == 0xb64eb2f901b0f00fU);
  for (std::size_t at = 0; at < openings.size(); at += 600) {
    const Sequence opening{openings.substr(at, 6)};
    BOOST_REQUIRE(solver.leads_to_word(opening) && !solver.is_word(opening));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
