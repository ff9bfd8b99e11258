// The baselines and the casual players in the four variants, and every strategy under any rules.

#include <map>

#include <boost/test/unit_test.hpp>

#include "engine/strategy/casual/shallow_search.hpp"
#include "tests/engine/arena.hpp"
#include "tests/engine/naive_solver.hpp"
#include "tests/engine/variant_games.hpp"

namespace ghost::test {
namespace {

/// How often a strategy makes each sequence from `start`, in a duel, over many seeds.
std::map<std::string, int> count_choices(std::string_view name, const SolvedGame& game,
                                         const std::string& start, int draws) {
  const std::array<std::string_view, 2> names{"a", "b"};
  const auto strategy = make_strategy(name);
  Round round{.seats = SeatSet::first(2)};
  round.append(start);
  std::map<std::string, int> counts;
  for (std::uint64_t seed = 0; std::cmp_less(seed, draws); ++seed) {
    Participant us{*strategy, {game.rules, *game.dictionary, {}, names, round.to_move(), seed}};
    ++counts[std::string{std::get<Move>(us.reply_to(round)).applied_to(round.sequence).view()}];
  }
  return counts;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(variant_strategies)

BOOST_AUTO_TEST_CASE(random_and_minimax_choose_uniformly_among_distinct_sequences) {
  // Several moves make `aaa` of `aa`, and the letter b makes several sequences.
  const WordSet words{"aaaxxx", "baayyy", "aabzzz", "aaccc", "daa"};
  for (const Variant& variant : four_variants) {
    const SolvedGame game = solve_game({.min_length = 3, .variant = variant}, list_from(words), {});
    NaiveSolver naive{variant.name, words};
    for (const std::string_view name : {"random", "minimax"}) {
      BOOST_TEST_INFO_SCOPE(name << " in " << variant.name);
      WordSet expected = naive.continuations("aa");
      std::erase_if(expected, [&](const std::string& next) {
        return naive.is_word(next) || (name == "minimax" && naive.is_doomed(next, 2, 0));
      });
      constexpr int draws_each = 200;
      auto counts = count_choices(name, game, "aa", draws_each * static_cast<int>(expected.size()));
      BOOST_TEST(counts.size() == expected.size());
      for (const std::string& next : expected) {
        BOOST_TEST(std::abs(counts[next] - draws_each) < draws_each / 4, next);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(every_strategy_plays_legally_under_any_rules) {
  const Alphabet wide{"abcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξοπρστυφχψωабвгдежзийклмн"};
  for (std::uint64_t seed = 0; seed < 32; ++seed) {
    Random random{seed};
    Rules rules = random_rules(random);
    rules.lives = std::min(rules.lives, 2);
    rules.disclosure = static_cast<Disclosure>(random.below(2));
    rules.variant = four_variants[seed % 4];
    if (random.chance(0.3)) rules.alphabet = wide;
    const char last = letter_at(rules.alphabet.size() - 1);
    WordSet words = random_words(random, 1 + random.below(20), 6);
    words.insert(std::string(seed < 4 ? max_word_length : 5, last));
    const WordList list{{words.begin(), words.end()}, rules.alphabet};
    Arena arena{rules, list, seed, {{"daaa", random_word(random, 5)}, {random_word(random, 4)}}};
    arena.add(make_strategy("champion"), random.chance(0.3) ? 0.5 : 1);
    // Each casual reads the lists of common words, so a few are enough.
    if (seed % 9 == 0) arena.add(make_strategy("casual"));
    arena.fill(random.chance(0.5) ? "random" : "minimax", random.chance(0.3) ? 0.5 : 1);
    BOOST_CHECK_NO_THROW(arena.play(rules.players > 10 ? 1 : 2));
  }
}

BOOST_AUTO_TEST_CASE(casual_search_is_exact_up_to_its_horizon_and_blind_beyond_it) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Random random{seed};
    const Variant& variant = four_variants[seed % 4];
    const WordSet words = longer_words(random, 4, 3);
    const Dictionary dictionary{list_from(words), 4};
    const MatchTrie trie{dictionary, 2 + random.below(2)};
    const Solver solver{variant, trie};
    NaiveSolver naive{variant.name, words};
    const Sequence start = variant.written(Sequence{words.begin()->substr(0, 2)});
    for (const Continuation& move : solver.continuations(start)) {
      const auto loses_within = [&](int horizon) {
        ShallowSearch search{solver, start, horizon};
        return search.loses_after(*std::ranges::find(search.moves(), move.move, &Branch::move));
      };
      BOOST_TEST(loses_within(max_word_length) == naive.is_doomed(std::string{move.sequence.view()},
                                                                  trie.players(),
                                                                  solver.mover(start)));
      BOOST_TEST(!loses_within(3));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
