#include <algorithm>
#include <map>
#include <set>

#include <boost/test/unit_test.hpp>

#include "engine/cipher/solver.hpp"
#include "engine/text/strings.hpp"
#include "tests/support/slow_datasets.hpp"

namespace ghost::cipher {
namespace {

bool never() {
  return false;
}

/// A puzzle over the first few letters, small enough to try every key on.
struct SmallPuzzle {
  explicit SmallPuzzle(std::uint64_t seed) {
    Random random{seed};
    kind = random.chance(0.5) ? KeyKind::pairs : KeyKind::any;
    alphabet = std::string{"abcdef"}.substr(0, 3 + random.below(4));
    const auto draw_word = [&] {
      std::string word(1 + random.below(3), ' ');
      for (char& c : word) c = alphabet[random.below(alphabet.size())];
      return word;
    };
    for (int count = 1 + random.below(random.chance(0.2) ? 200 : 25); count > 0; --count) {
      costs[draw_word()] = random.below(30 * nat);
    }
    ciphertext = draw_word();
    for (int count = random.below(5); count > 0; --count) ciphertext += " " + draw_word();
  }

  Lexicon lexicon() const {
    std::vector<Lexicon::Entry> entries;
    entries.reserve(costs.size());
    for (const auto& [word, cost] : costs) entries.push_back({word, cost});
    return Lexicon{entries};
  }

  /// What every key makes of the ciphertext.
  std::set<std::string> decodings() const {
    std::set<std::string> texts;
    std::string key = alphabet;
    do {
      const auto is_paired = [&](char c) { return key[key[c - 'a'] - 'a'] == c; };
      if (kind == KeyKind::pairs && !std::ranges::all_of(alphabet, is_paired)) continue;
      std::string text = ciphertext;
      for (char& c : text) c = c == ' ' ? c : key[c - 'a'];
      texts.insert(text);
    } while (std::ranges::next_permutation(key).found);
    return texts;
  }

  std::size_t unlisted_in(std::string_view text) const {
    std::set<std::string_view> unlisted;
    for (const auto word : split(text, " ")) {
      if (!costs.contains(std::string{word})) unlisted.insert(word);
    }
    return unlisted.size();
  }

  std::map<std::string, Cost> naive_readings() const {
    std::map<std::string, Cost> readings;
    for (const std::string& text : decodings()) {
      if (unlisted_in(text) > 0) continue;
      for (const auto word : split(text, " ")) readings[text] += costs.at(std::string{word});
    }
    return readings;
  }

  KeyKind kind;
  std::string alphabet;
  std::map<std::string, Cost> costs;
  std::string ciphertext;
};

Verdict verdict_for(std::size_t readings) {
  return std::array{Verdict::none, Verdict::unique,
                    Verdict::ambiguous}[std::min<std::size_t>(readings, 2)];
}

/// Words that fit nothing in these tests, but take a lexicon past the small search's size.
constexpr const char* padding =
    "aaaa bbbb cccc dddd eeee ffff gggg hhhh iiii jjjj kkkk llll mmmm nnnn oooo pppp qqqq rrrr "
    "ssss tttt";

/// Effort in polls, which unlike time is the same on every machine.
Answer decide_within(int polls, std::string_view words, std::string_view text, KeyKind kind) {
  return decide(Lexicon{WordList{split(words, " ")}}, text, kind, [&] { return --polls < 0; });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cipher_solver)

BOOST_AUTO_TEST_CASE(verdicts_agree_with_trying_every_key) {
  std::map<Verdict, int> seen;
  for (int seed = 0; seed < 1500; ++seed) {
    const SmallPuzzle puzzle{mix(1, seed)};
    const auto expected = puzzle.naive_readings();
    const Answer answer = decide(puzzle.lexicon(), puzzle.ciphertext, puzzle.kind, never);
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_REQUIRE(answer.verdict == verdict_for(expected.size()));
    const std::set distinct(answer.readings.begin(), answer.readings.end());
    BOOST_TEST(distinct.size() == std::min<std::size_t>(expected.size(), 2));
    for (const std::string& reading : distinct) BOOST_TEST(expected.contains(reading));
    ++seen[answer.verdict];
  }
  for (const auto verdict : {Verdict::none, Verdict::unique, Verdict::ambiguous}) {
    BOOST_TEST(seen[verdict] > 100);
  }
}

BOOST_AUTO_TEST_CASE(the_small_search_agrees_with_the_general_one) {
  std::map<Verdict, int> seen;
  for (int seed = 0; seed < 6000; ++seed) {
    Random random{mix(4, seed)};
    const LetterSet alphabet = LetterSet::first(8 + random.below(19));
    const auto draw_words = [&](int count) {
      std::string words;
      for (; count > 0; --count) {
        words += random.pick(alphabet);
        if (random.chance(0.7)) words += random.pick(alphabet);
        words += ' ';
      }
      return std::string{trim(words)};
    };
    const std::string words = draw_words(20);
    const std::string text = draw_words(4 + random.below(7));
    const KeyKind kind = seed % 3 == 0 ? KeyKind::any : KeyKind::pairs;
    const Answer small = decide_within(1'000'000, words, text, kind);
    const Answer general = decide_within(1'000'000, words + ' ' + padding, text, kind);
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_REQUIRE(small.verdict == general.verdict);
    if (small.verdict == Verdict::unique) BOOST_TEST(small.readings == general.readings);
    ++seen[small.verdict];
  }
  for (const auto verdict : {Verdict::none, Verdict::unique, Verdict::ambiguous}) {
    BOOST_TEST(seen[verdict] > 50);
  }
}

BOOST_AUTO_TEST_CASE(the_slowest_known_datasets_take_few_steps) {
  int hard_ones = 0;
  for (const test::SlowDataset& dataset : test::slow_datasets) {
    const auto verdict_within = [&](int polls, const std::string& others = "") {
      const std::string words = std::string{dataset.candidates} + ' ' + others;
      return decide_within(polls, words, dataset.ciphertext, KeyKind::pairs).verdict;
    };
    BOOST_TEST_INFO_SCOPE(dataset.ciphertext);
    BOOST_CHECK(verdict_within(30) == verdict_within(1'000'000, padding));
    if (verdict_within(0) == Verdict::unknown) ++hard_ones;
  }
  BOOST_TEST(hard_ones >= 5);
}

BOOST_AUTO_TEST_CASE(the_ranking_has_the_cheapest_readings_in_order) {
  for (int seed = 0; seed < 1000; ++seed) {
    const SmallPuzzle puzzle{mix(2, seed)};
    const auto expected = puzzle.naive_readings();
    std::multiset<Cost> costs;
    for (const auto& [text, cost] : expected) costs.insert(cost);
    const std::size_t count = 1 + seed % 6;
    const Ranking ranking =
        rank(puzzle.lexicon(), {puzzle.ciphertext, PartialKey{puzzle.kind}}, count, never);

    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_REQUIRE(ranking.is_complete && ranking.verdict == verdict_for(expected.size()));
    std::set<std::string> texts;
    for (auto cost = costs.begin(); const Reading& reading : ranking.readings) {
      const std::string text = substitute(reading.key, puzzle.ciphertext);
      BOOST_TEST(expected.at(text) == *cost++);
      texts.insert(text);
    }
    BOOST_TEST(texts.size() == std::min(count, expected.size()));
  }
}

BOOST_AUTO_TEST_CASE(readings_with_unlisted_words_cover_every_plaintext_that_is_allowed) {
  for (int seed = 0; seed < 300; ++seed) {
    const SmallPuzzle puzzle{mix(3, seed)};
    const std::size_t allowed = 1 + seed % 2;
    const Puzzle posed{puzzle.ciphertext, PartialKey{puzzle.kind}, static_cast<int>(allowed)};
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    std::set<std::string> found;
    for (const Reading& reading : rank(puzzle.lexicon(), posed, 100'000, never).readings) {
      const std::string text = substitute(reading.key, puzzle.ciphertext);
      BOOST_REQUIRE(found.insert(text).second);
      BOOST_REQUIRE(text.find(blank) != std::string::npos || puzzle.unlisted_in(text) <= allowed);
    }
    for (const std::string& text : puzzle.decodings()) {
      const bool is_covered = std::ranges::any_of(found, [&](const std::string& reading) {
        return std::ranges::equal(reading, text,
                                  [](char a, char b) { return a == b || a == blank; });
      });
      BOOST_REQUIRE(is_covered || puzzle.unlisted_in(text) > allowed);
    }
  }
}

BOOST_AUTO_TEST_CASE(more_letters_than_options_are_refuted_without_branching) {
  for (const KeyKind kind : {KeyKind::pairs, KeyKind::any}) {
    for (const std::string others : {"", padding}) {
      const Answer answer =
          decide_within(1, "a b c d e f g h i j k l " + others, "n o p q r s t u v w x y z", kind);
      BOOST_CHECK(answer.verdict == Verdict::none);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_search_that_is_stopped_claims_nothing) {
  const std::string words = "ab " + std::string{padding};
  std::string text = "ab";
  while (text.size() < 3000) text += " ab";
  BOOST_CHECK(decide_within(0, words, text, KeyKind::pairs).verdict == Verdict::unknown);
  BOOST_CHECK(decide_within(100, words, text, KeyKind::pairs).verdict == Verdict::unique);
}

BOOST_AUTO_TEST_CASE(a_ciphertext_has_one_form_and_stated_limits) {
  BOOST_TEST(is_ciphertext("a bc " + std::string(64, 'z')));
  for (const char* text : {"", " ", "a ", " a", "a  b", "A", "a.", "a\n", "é"}) {
    BOOST_TEST(!is_ciphertext(text), text);
  }
  BOOST_TEST(!is_ciphertext(std::string(65, 'z')));
  std::string longest = "aa";
  while (longest.size() < max_ciphertext_length) longest += " a";
  BOOST_TEST(is_ciphertext(longest));
  BOOST_TEST(!is_ciphertext(longest + "a"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::cipher
