#include "engine/cipher/whole_text.hpp"

#include <boost/test/unit_test.hpp>

#include "engine/cipher/cryptogram.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cipher {
namespace {

constexpr std::string_view story =
    "The weather was cold and the wind blew through the mountain pass all day\n"
    "We kept moving because every guide had warned us about sleeping in the open\n"
    "By evening a well known farm came into view and its owner gave us hot food\n";

/// A cracker whose list has only the words of the story.
struct StoryCracker {
  static WordFile list() {
    std::string words = words_of(story);
    std::ranges::replace(words, ' ', '\n');
    return read_word_file({"list", words});
  }

  WholeRanking crack(std::string_view text, const PartialKey& key) const {
    const std::string words = words_of(text);
    return crack_whole(cracker, {words, key}, 5, [] { return false; });
  }

  Commonness no_levels;
  Cracker cracker{list(), no_levels, Apostrophes::leave_out};
  Random random{1};
};

std::string first_reading(const WholeRanking& whole, std::string_view text) {
  return whole.ranking.readings.empty() ? "" : substitute(whole.ranking.readings[0].key, text);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(whole_text, StoryCracker)

BOOST_AUTO_TEST_CASE(more_names_than_the_exact_search_allows_need_no_count) {
  const std::string plain =
      std::string{story} + "Ada, Boris, Chandra, Dmitri, Eve, Fatima, Goran and Ada's Hugo";
  for (int trial = 0; trial < 6; ++trial) {
    const KeyKind kind = trial % 2 == 0 ? KeyKind::pairs : KeyKind::any;
    const std::string text = substitute(random_key(kind, random), plain);
    const WholeRanking whole = crack(text, PartialKey{kind});
    BOOST_TEST(first_reading(whole, text) == plain);
    BOOST_TEST(whole.unlisted.size() == 9);
    BOOST_TEST(whole.guessed.empty());
    BOOST_TEST(!whole.ranking.is_complete);
  }
}

BOOST_AUTO_TEST_CASE(a_text_of_listed_words_gets_a_proved_verdict) {
  const std::string plain = std::string{story} + "a well-\r\n  known moun-\ntain";
  const std::string text = substitute(random_key(KeyKind::any, random), plain);
  const WholeRanking whole = crack(text, PartialKey{KeyKind::any});
  BOOST_TEST(first_reading(whole, text) == plain);
  BOOST_CHECK(whole.ranking.verdict == Verdict::unique);
  BOOST_TEST(whole.unlisted.empty());
}

BOOST_AUTO_TEST_CASE(a_letter_that_only_a_name_has_is_a_guess_until_a_clue_gives_it) {
  const std::string text = std::string{story} + "Lopez";
  PartialKey key{KeyKind::any};
  BOOST_CHECK(crack(text, key).guessed == LetterSet::only('z'));
  apply_clue(key, "z=x");
  const WholeRanking whole = crack(text, key);
  BOOST_TEST(whole.unlisted == std::vector<std::string>{"lopex"});
  BOOST_TEST(whole.guessed.empty());
}

BOOST_AUTO_TEST_CASE(a_key_of_the_wrong_kind_gives_no_reading) {
  const WholeRanking whole =
      crack(substitute(random_key(KeyKind::any, random), story), PartialKey{});
  BOOST_CHECK(whole.ranking.verdict == Verdict::none);
  BOOST_TEST(whole.ranking.readings.empty());
}

BOOST_AUTO_TEST_CASE(a_search_that_is_stopped_does_not_claim_that_nothing_fits) {
  for (int polls : {0, 1}) {
    const auto stop = [&polls] { return --polls < 0; };
    const WholeRanking whole = crack_whole(cracker, {"qqqq zzzz xxxx", PartialKey{}}, 1, stop);
    BOOST_CHECK(whole.ranking.verdict == Verdict::unknown);
  }
}

BOOST_AUTO_TEST_CASE(lines_share_a_key_only_if_one_key_reads_them) {
  const std::string one_key = substitute(random_key(KeyKind::any, random), story);
  BOOST_TEST(share_a_key(cracker, split(one_key, "\n")));
  std::string own_keys;
  for (const std::string_view line : split(story, "\n")) {
    own_keys += substitute(random_key(KeyKind::any, random), line) + '\n';
  }
  BOOST_TEST(!share_a_key(cracker, split(own_keys, "\n")));
}

BOOST_AUTO_TEST_CASE(only_a_hyphen_that_ends_a_line_may_join_words) {
  BOOST_TEST(words_of("a-\nb c\u00ad \r\n d e--\nf g -\nh i-j k\n-l") == "a-b c-d e f g h i j k l");
}

BOOST_AUTO_TEST_CASE(groups_and_long_runs_are_not_words) {
  BOOST_TEST(lacks_word_breaks("thewe ather wasco ld"));
  BOOST_TEST(lacks_word_breaks("theweatherwascold andthewindblew"));
  BOOST_TEST(lacks_word_breaks("t h e w e a t h e r"));
  BOOST_TEST(!lacks_word_breaks("the cat saw the dog"));
  BOOST_TEST(!lacks_word_breaks("international communication"));
  BOOST_TEST(!lacks_word_breaks(""));
}

BOOST_AUTO_TEST_CASE(a_lookup_finds_just_the_listed_words) {
  std::vector<std::string> words;
  for (int number = 0; number < 4 * 4 * 4 * 4; ++number) {
    std::string& word = words.emplace_back();
    for (int shift = 0; shift < 8; shift += 2)
      word += static_cast<char>('a' + (number >> shift) % 4);
  }
  random.shuffle(words);
  constexpr Cost listed = 150;
  std::vector<Lexicon::Entry> entries(listed);
  for (Cost index = 0; index < listed; ++index) entries[index] = {words[index], index};
  const Lexicon lexicon{entries};
  for (Cost index = 0; index < std::ssize(words); ++index) {
    const auto found = lexicon.lookup(words[index]);
    BOOST_TEST((found ? lexicon.cost(*found) : listed) == std::min(index, listed));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::cipher
