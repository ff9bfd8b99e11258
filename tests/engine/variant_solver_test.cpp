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
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Random random{seed};
    const Variant& variant = variants[seed % variants.size()];
    BOOST_TEST_INFO_SCOPE(variant.name << " with seed " << seed);
    // With few letters, even a few words are enough for the short sequences to be counted at once.
    const Alphabet alphabet = std::array{widest_alphabet(), Alphabet{}, Alphabet{"abc"}}[seed % 3];
    WordSource source{random, alphabet};
    const int min_length = 1 + random.below(4);
    WordSet words;
    for (int count = random.below(24); count > 0; --count) words.insert(source.word());
    const Dictionary dictionary{WordList{{words.begin(), words.end()}, alphabet}, min_length};
    const auto is_short = [&](const std::string& word) { return std::ssize(word) < min_length; };
    std::erase_if(words, is_short);
    const WordSet listed = words;

    MatchTrie trie{dictionary};
    const Solver solver{variant, trie};
    const auto change_a_word = [&] {
      if (words.empty() || random.chance(0.5)) {
        const std::string word = source.word();
        trie.add(word);
        if (!is_short(word)) words.insert(word);
      } else {
        trie.ban(words.extract(std::next(words.begin(), random.below(std::ssize(words)))).value());
      }
    };
    if (random.chance(0.5)) BOOST_REQUIRE(solver.prepare(3));
    for (int round = 0; round < 4; ++round) {
      check_round(solver, words, random, source.word().substr(0, 4));
      for (int changes = random.below(4); changes > 0; --changes) change_a_word();
      if (random.chance(0.5)) trie.share_changes();
      trie.set_players(2 + random.below(random.chance(0.1) ? 63 : 3));
    }

    const MatchTrie other_match{dictionary, trie.players()};
    check_round(Solver{variant, other_match}, listed, random, "");
  }
}

BOOST_AUTO_TEST_CASE(a_search_that_is_cut_short_says_unknown_and_is_never_wrong) {
  int unknown = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random{seed};
    const Variant& variant = variants[1 + seed % (variants.size() - 1)];
    BOOST_TEST_INFO_SCOPE(variant.name << " with seed " << seed);
    const WordSet words = random_words(random, 20, 8);
    const Dictionary dictionary{list_from(words), 1};
    const MatchTrie trie{dictionary, 2 + random.below(2)};
    const Solver solver{variant, trie};
    NaiveSolver naive{variant.name, words};
    const std::vector<Continuation> moves = solver.continuations({});
    // Each search starts from what the ones before it left in the cache.
    for (const std::uint64_t steps : {0, 100, 300, 1000, 3000, 1'000'000}) {
      const std::vector<Outcome> outcomes = solver.outcomes(moves, {.max_steps = steps});
      for (std::size_t at = 0; at < moves.size(); ++at) {
        if (outcomes[at] == Outcome::unknown && steps < 1'000'000) {
          ++unknown;
          continue;
        }
        const bool is_doomed =
            naive.is_doomed(std::string{moves[at].sequence.view()}, solver.players(), 0);
        BOOST_REQUIRE(outcomes[at] == (is_doomed ? Outcome::doomed : Outcome::safe));
      }
    }
  }
  BOOST_TEST(unknown > 50);
}

BOOST_AUTO_TEST_CASE(a_search_reports_its_progress_and_stops_when_asked) {
  const Dictionary dictionary{american_words(), 4};
  const MatchTrie words{dictionary};
  const Solver spook{variants.back(), words};
  std::vector<double> shares;
  const std::vector<Outcome> outcomes = spook.outcomes(
      spook.continuations({}), {.should_stop = [&] { return shares.size() == 10; },
                                .on_progress = [&](double done) { shares.push_back(done); }});
  BOOST_REQUIRE(shares.size() == 10);
  BOOST_TEST(std::ranges::is_sorted(shares));
  BOOST_TEST((shares.front() >= 0 && shares.back() > shares.front() && shares.back() < 1));
  BOOST_TEST(std::ranges::count(outcomes, Outcome::unknown) > 0);
}

BOOST_AUTO_TEST_CASE(wamerican_has_its_known_number_of_fragments) {
  const Dictionary dictionary{american_words(), 4};
  const auto graph = FragmentGraph::build(dictionary, variants[1]);
  BOOST_REQUIRE(graph != nullptr);
  BOOST_TEST(graph->size() == 389'019U);
  BOOST_TEST(!FragmentGraph::build(dictionary, variants[1], 300'000));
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
