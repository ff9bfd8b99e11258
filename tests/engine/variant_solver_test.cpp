#include <future>

#include <boost/test/unit_test.hpp>

#include "engine/solver/fragment_graph.hpp"
#include "engine/solver/solver.hpp"
#include "tests/engine/naive_solver.hpp"
#include "tests/engine/small_games.hpp"

namespace ghost::test {
namespace {

/// Of 64 letters: a-z, Greek, and the start of Cyrillic.
const Alphabet& widest_alphabet() {
  static const Alphabet alphabet{
      "abcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξοπρστυφχψωабвгдежзийклмн"};
  return alphabet;
}

/// Words of a few letters from all over an alphabet.
class WordSource {
 public:
  WordSource(Random& random, const Alphabet& alphabet) : random_{&random} {
    letters_ = {letter_at(alphabet.size() - 1)};
    for (int more = 1 + random.below(4); more > 0; --more) {
      letters_ += letter_at(random.below(alphabet.size()));
    }
  }

  std::string word() {
    std::string word(1 + random_->below(7), 0);
    for (char& letter : word) letter = letters_[random_->below(std::ssize(letters_))];
    return word;
  }

 private:
  Random* random_;
  std::string letters_;
};

void check_words(const Solver& solver, NaiveSolver& naive, const std::string& letters) {
  const Sequence sequence{letters};
  const std::vector<std::string> words = naive.words_for(letters);
  BOOST_REQUIRE(solver.words_for(sequence) == words);
  BOOST_REQUIRE(solver.is_word(sequence) == naive.is_word(letters));
  BOOST_REQUIRE(solver.leads_to_word(sequence) == !words.empty());
  if (const auto word = solver.word_for(sequence)) {
    BOOST_REQUIRE(std::ranges::count(words, word->view()) == 1);
    BOOST_REQUIRE((word->size() == sequence.size()) == naive.is_word(letters));
  }

  std::vector<Continuation> expected;
  for (const std::string& next : naive.continuations(letters)) {
    const auto move = solver.variant().move_between(sequence, Sequence{next});
    expected.push_back({Sequence{next}, move.value_or(Move::challenge()), naive.is_word(next),
                        static_cast<std::uint32_t>(naive.words_for(next).size())});
  }
  BOOST_REQUIRE(solver.continuations(sequence) == expected);
}

void check_outcomes(const Solver& solver, NaiveSolver& naive, const std::string& letters) {
  const Sequence sequence{letters};
  const int players = solver.players();
  const auto outcome = [&](std::string_view at, int turn) {
    return naive.is_doomed(std::string{at}, players, turn) ? Outcome::doomed : Outcome::safe;
  };
  Turns doomed;
  for (int turn = 0; turn < std::min(players, 9); ++turn) {
    if (outcome(letters, turn) == Outcome::doomed) doomed.insert(turn);
    const Outcome wanted = turn == solver.mover(sequence) ? Outcome::safe : Outcome::doomed;
    const auto move = solver.deciding_move(sequence, turn);
    BOOST_REQUIRE(move.has_value() ==
                  (!naive.is_word(letters) && outcome(letters, turn) == wanted));
    BOOST_REQUIRE(!move || outcome(move->sequence.view(), turn) == wanted);
    BOOST_REQUIRE(solver.outcome(sequence, turn) == outcome(letters, turn));
  }
  BOOST_REQUIRE(solver.doomed(sequence) == doomed);

  const std::vector<Continuation> moves = solver.continuations(sequence);
  std::vector<Outcome> expected;
  expected.reserve(moves.size());
  for (const Continuation& move : moves) {
    expected.push_back(outcome(move.sequence.view(), solver.mover(sequence)));
  }
  BOOST_REQUIRE(solver.outcomes(moves) == expected);
}

/// Checks every sequence of a random round, and a sequence that may be a bluff.
void check_round(const Solver& solver, const WordSet& words, Random& random, std::string bluff) {
  NaiveSolver naive{solver.variant().name, words};
  check_words(solver, naive, naive.written(std::move(bluff)));
  for (std::string letters; !words.empty();) {
    BOOST_TEST_INFO_SCOPE("at '" << letters << "'");
    check_words(solver, naive, letters);
    check_outcomes(solver, naive, letters);
    const WordSet& onward = naive.continuations(letters);
    if (onward.empty()) return;
    letters = *std::next(onward.begin(), random.below(std::ssize(onward)));
  }
}

std::string safe_first_letters(const Solver& solver) {
  const std::vector<Continuation> moves = solver.continuations({});
  std::string safe;
  for (std::size_t at = 0; const Outcome outcome : solver.outcomes(moves)) {
    if (outcome != Outcome::doomed)
      safe += outcome == Outcome::safe ? moves[at].move.letter() : '?';
    ++at;
  }
  return safe;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(variant_solver)

BOOST_AUTO_TEST_CASE(it_agrees_with_a_naive_solver_as_words_and_players_change) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random{seed};
    const Variant& variant = variants[seed % variants.size()];
    BOOST_TEST_INFO_SCOPE(variant.name << " with seed " << seed);
    const Alphabet alphabet = random.chance(0.5) ? widest_alphabet() : Alphabet{};
    WordSource source{random, alphabet};
    const int min_length = 1 + random.below(4);
    WordSet words;
    for (int count = random.below(16); count > 0; --count) words.insert(source.word());
    const Dictionary dictionary{WordList{{words.begin(), words.end()}, alphabet}, min_length};
    const auto is_short = [&](const std::string& word) { return std::ssize(word) < min_length; };
    std::erase_if(words, is_short);
    const WordSet listed = words;

    MatchTrie trie{dictionary};
    const Solver solver{variant, trie};
    if (random.chance(0.5)) BOOST_REQUIRE(solver.prepare(3));
    for (int round = 0; round < 4; ++round) {
      check_round(solver, words, random, source.word().substr(0, 4));
      for (int changes = random.below(4); changes > 0; --changes) {
        if (words.empty() || random.chance(0.5)) {
          const std::string word = source.word();
          trie.add(word);
          if (!is_short(word)) words.insert(word);
        } else {
          trie.ban(
              words.extract(std::next(words.begin(), random.below(std::ssize(words)))).value());
        }
      }
      trie.set_players(2 + random.below(random.chance(0.1) ? 63 : 3));
    }

    const MatchTrie other_match{dictionary, trie.players()};
    check_round(Solver{variant, other_match}, listed, random, "");
  }
}

BOOST_AUTO_TEST_CASE(wamerican_has_its_known_safe_letters) {
  const std::map<int, std::vector<std::string>> known{{4, {"hjmnrz", "eos", "agosuz", "q", "cgu"}},
                                                      {3, {"", "os", "", "q", "c"}}};
  for (const auto& [min_length, safe_letters] : known) {
    const Dictionary dictionary{american_words(), min_length};
    for (std::size_t number = 1; number < variants.size(); ++number) {
      if (safe_letters[number].empty()) continue;
      for (int players = 2; players <= 4; ++players) {
        const MatchTrie words{dictionary, players};
        BOOST_TEST(safe_first_letters({variants[number], words}) ==
                   (players == 2 ? safe_letters[number] : ""));
      }
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
