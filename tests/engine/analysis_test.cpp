#include "engine/analysis/analysis.hpp"

#include <map>
#include <numeric>

#include <boost/test/unit_test.hpp>

#include "engine/analysis/lines.hpp"
#include "engine/analysis/memorize.hpp"
#include "engine/analysis/odds.hpp"
#include "engine/strategy/casual/casual.hpp"
#include "tests/engine/expected_losses.hpp"
#include "tests/engine/naive_solver.hpp"
#include "tests/engine/small_games.hpp"

namespace ghost::test {
namespace {

/// A seeded game of a few words, one of which only this match has.
struct AnalyzedGame {
  AnalyzedGame(const Variant& variant, std::uint64_t seed)
      : random{seed},
        listed{random_words(random, 9, 6)},
        house{{random_word(random, 5) + "cab"}, {*listed.begin()}},
        game{{.players = 2 + random.below(2), .min_length = 3, .variant = variant},
             list_from(listed),
             house},
        words{game.words()},
        naive{variant.name, in_play()} {
    words.set_players(players());
  }

  int players() const { return game.rules().players; }
  Solver solver() const { return {game.rules().variant, words}; }
  WordSet in_play() const {
    WordSet all = listed;
    all.insert(house.allowed.front());
    all.erase(house.banned.front());
    std::erase_if(all, [](const std::string& word) { return word.size() < 3; });
    return all;
  }

  /// Whether `turn` can always move toward a word of `list`, until another finishes one of them.
  bool suffices(const NaiveSolver& list, const std::string& sequence, int turn) {
    const auto length = static_cast<int>(sequence.size());
    if (naive.is_word(sequence)) return list.is_word(sequence) && (length - 1) % players() != turn;
    const auto is_covered = [&](const std::string& next) {
      return (length % players() != turn || !list.words_for(next).empty()) &&
             suffices(list, next, turn);
    };
    return length % players() == turn
               ? std::ranges::any_of(naive.continuations(sequence), is_covered)
               : std::ranges::all_of(naive.continuations(sequence), is_covered);
  }

  /// Of turn 0 with the best response, against `random` or else `minimax`.
  double naive_chance(const std::string& sequence, bool is_random) {
    const auto length = static_cast<int>(sequence.size());
    if (naive.is_word(sequence)) return (length - 1) % players() == 0 ? 1 : 0;
    std::map<int, std::vector<double>> by_rank;
    double least = 1;
    for (const std::string& next : naive.continuations(sequence)) {
      const bool is_safe = !is_random && !naive.is_doomed(next, players(), length % players());
      auto& chances = by_rank[(is_safe ? 2 : 0) + (naive.is_word(next) ? 0 : 1)];
      least = std::min(least, chances.emplace_back(naive_chance(next, is_random)));
    }
    if (length % players() == 0) return least;
    const std::vector<double>& likely = by_rank.rbegin()->second;
    return std::reduce(likely.begin(), likely.end()) / static_cast<double>(likely.size());
  }

  Random random;
  WordSet listed;
  HouseWords house;
  Game game;
  MatchTrie words;
  NaiveSolver naive;
};

void for_analyzed_games(int seeds, const auto& check) {
  for (const Variant& variant : variants) {
    for (int seed = 0; seed < seeds; ++seed) {
      BOOST_TEST_CONTEXT(variant.name << ", seed " << seed) {
        AnalyzedGame game{variant, static_cast<std::uint64_t>(seed)};
        check(game);
      }
    }
  }
}

void check_line(AnalyzedGame& game, const Line& line, Outcome outcome) {
  BOOST_REQUIRE(!line.sequences.empty());
  std::string before;
  for (const Sequence& sequence : line.sequences) {
    const std::string made{sequence.view()};
    BOOST_REQUIRE(!game.naive.is_word(before) && game.naive.continuations(before).contains(made));
    BOOST_TEST(game.naive.is_doomed(made, game.players(), 0) == (outcome == Outcome::doomed));
    before = made;
  }
  const std::string word{line.word.view()};
  BOOST_TEST((game.in_play().contains(word) && game.naive.written(word) == before));
}

std::vector<double> chances_in(const std::optional<Odds>& odds) {
  BOOST_REQUIRE(odds.has_value());
  return odds.value_or(Odds{}).chances_of_losing;
}

std::vector<std::string> words_listed_in(const std::optional<WordsToMemorize>& list) {
  BOOST_REQUIRE(list.has_value());
  return list.value_or(WordsToMemorize{}).words;
}

const Commonness& english_commonness() {
  static const Commonness commonness = Commonness::from_scowl();
  return commonness;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(analysis)

BOOST_AUTO_TEST_CASE(each_line_is_legal_play_that_keeps_its_outcome) {
  for_analyzed_games(8, [](AnalyzedGame& game) {
    const Solver solver = game.solver();
    const Analysis found = analyze(solver, {});
    const SearchLimits limits;
    LineFinder finder{solver, found.moves, found.outcomes, limits};
    for (const std::string& word : game.listed) {
      if (game.random.chance(0.5)) finder.offer(word);
    }
    for (std::size_t move = 0; const Line& line : std::move(finder).finish()) {
      check_line(game, line, found.outcomes[move++]);
    }
  });
}

BOOST_AUTO_TEST_CASE(a_list_to_memorize_is_enough_in_every_variant) {
  int lists = 0;
  for_analyzed_games(12, [&](AnalyzedGame& game) {
    for (int turn = 0; turn < game.players(); ++turn) {
      if (game.naive.is_doomed("", game.players(), turn)) continue;
      const auto found = words_to_memorize(game.solver(), {}, turn);
      const auto list = words_listed_in(found);
      const auto first_move = found.value_or(WordsToMemorize{}).first_move;
      BOOST_TEST(first_move.has_value() == (turn == 0));
      const std::string start{first_move.value_or(Sequence{}).view()};
      BOOST_TEST(std::ranges::includes(game.in_play(), list));
      BOOST_TEST(
          game.suffices({game.solver().variant().name, {list.begin(), list.end()}}, start, turn));
      ++lists;
    }
  });
  BOOST_TEST(lists >= 25);
}

BOOST_AUTO_TEST_CASE(a_free_choice_goes_to_the_familiar_word) {
  const Dictionary dictionary{list_of("plea plod"), 4};
  const MatchTrie words{dictionary};
  for (const Variant& variant : variants) {
    for (const std::string familiar : {"plea", "plod"}) {
      const Solver solver{variant, words};
      const Sequence sequence = variant.written(Sequence{"pl"});
      const auto rarity = [&](std::string_view word) { return word == familiar ? 0 : 1; };
      BOOST_TEST(words_listed_in(words_to_memorize(solver, sequence, 0, rarity)) ==
                 std::vector{familiar});

      const Analysis found = analyze(solver, Sequence{"p"});
      const SearchLimits limits;
      LineFinder finder{solver, found.moves, found.outcomes, limits};
      finder.offer(familiar);
      const auto move = std::ranges::find(found.moves, sequence, &Continuation::sequence);
      const std::vector<Line> lines = std::move(finder).finish();
      BOOST_TEST(lines[move - found.moves.begin()].word.view() == familiar);
    }
  }
}

BOOST_AUTO_TEST_CASE(exact_odds_against_the_baselines_are_those_of_the_naive_solver) {
  for_analyzed_games(4, [](AnalyzedGame& game) {
    for (const bool is_random : {true, false}) {
      BaselineStrategy other{is_random ? Baseline::random : Baseline::minimax};
      std::vector<double> expected;
      for (const std::string& move : game.naive.continuations("")) {
        expected.push_back(game.naive_chance(move, is_random));
      }
      BOOST_TEST(chances_in(exact_odds({&game.game, {}, {&other}})) == expected,
                 boost::test_tools::tolerance(1e-9) << boost::test_tools::per_element());
    }
  });
}

BOOST_AUTO_TEST_CASE(a_mixed_field_is_seated_from_the_next_player_on) {
  // After x the second player picks between a word that ends on us and one that ends on itself.
  const Game game{{.players = 3}, list_of("xaaa xbbbb")};
  BaselineStrategy random{Baseline::random};
  BaselineStrategy minimax{Baseline::minimax};
  BOOST_TEST(chances_in(exact_odds({&game, {}, {&random, &minimax}})).front() == 0.5);
  BOOST_TEST(chances_in(exact_odds({&game, {}, {&minimax, &random}})).front() == 1.0);
}

BOOST_AUTO_TEST_CASE(an_estimate_comes_near_the_exact_odds_of_minimax) {
  const Game game{{}, list_of("ghost ghoul gnat gnats plea plead pluck")};
  BaselineStrategy random{Baseline::random};
  const std::array<LetterPolicy, 2> table{minimax_letters, random_letters};
  const std::vector<double> estimates = chances_in(estimated_odds({&game, {}, {&random}}, 400));
  for (std::size_t move = 0; const char* letter : {"g", "p"}) {
    const double exact = chance_of_losing(game.words(), game.words().find(letter), table, 0);
    BOOST_TEST(std::abs(estimates[move++] - exact) < 0.08);
  }
}

BOOST_AUTO_TEST_CASE(the_best_response_uses_a_casual_players_oversights_and_gaps) {
  const auto chance = [](std::string_view words, std::string_view sequence) {
    const Game game{{}, list_of(words)};
    Casual casual{casual_regular, english_commonness()};
    casual.enter(game.rules(), game.dictionary());
    return chances_in(exact_odds({&game, Sequence{sequence}, {&casual}})).front();
  };
  // It may overlook the finished word, and then has to bluff.
  BOOST_TEST(chance("ghost", "") == 1 - casual_regular.oversights);
  // It challenges a sequence that starts no word that it knows, or else bluffs.
  BOOST_TEST(chance("ghost ghyll", "ghyl") == 1 - casual_regular.oversights);
  BOOST_TEST(chance("about ghyll", "gh") == 0);
}

BOOST_AUTO_TEST_CASE(a_casual_player_moves_as_often_as_it_says) {
  const Game game{{}, list_of("game games gate ghost give given glad glass good great green")};
  Casual casual{casual_regular, english_commonness()};
  casual.enter(game.rules(), game.dictionary());
  const MatchSetup setup = OddsQuestion{&game, {}, {}}.setup(Seat{0}, 1);
  MatchView view{setup};
  const auto player = casual.join(setup, view);
  for (const char* sequence : {"g", "gl", "gam", "game", "gx"}) {
    Round round{.seats = SeatSet::first(2)};
    round.append(sequence);
    view.set_round(round);
    std::map<char, double> excess;  // by letter, with none for a challenge
    for (const auto& [move, chance] : player->move_chances(view)) excess[move.letter()] += chance;
    constexpr int draws = 2000;
    for (; round.number < draws; ++round.number) excess[player->move(view).letter()] -= 1.0 / draws;
    for (const auto& [letter, chance] : excess) {
      BOOST_TEST(std::abs(chance) < 0.035, sequence << letter);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_search_that_is_stopped_gives_no_figure) {
  const Game game{{.variant = variants.back()}, list_of("ghost ghoul gnat plea pleased")};
  const SearchLimits stopped{.should_stop = [] { return true; }};
  const Solver solver{game.rules().variant, game.words()};
  const Analysis found = analyze(solver, {}, stopped);
  BOOST_TEST((!found.is_complete() && !found.first_safe_turn(2)));
  BOOST_TEST(!words_to_memorize(solver, {}, *analyze(solver, {}).first_safe_turn(2), {}, stopped));
  BaselineStrategy random{Baseline::random};
  BOOST_TEST(!exact_odds({&game, {}, {&random}}, stopped));
  BOOST_TEST(!estimated_odds({&game, {}, {&random}}, 10, stopped));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
