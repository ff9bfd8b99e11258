#include "engine/cipher/cracker.hpp"

#include <boost/test/unit_test.hpp>

#include "engine/cipher/cryptogram.hpp"
#include "tests/support/expect.hpp"

namespace ghost::cipher {
namespace {

using test::contains, test::refusal_of;
using Texts = std::vector<std::string>;

Texts readings_of(const Puzzle& puzzle, std::string list) {
  const Commonness no_levels;
  const Cracker cracker{read_word_file({"list", std::move(list)}), no_levels, Apostrophes::add};
  Texts texts;
  for (const Reading& reading : cracker.crack(puzzle, 5, [] { return false; }).readings) {
    texts.push_back(substitute(reading.key, puzzle.ciphertext));
  }
  return texts;
}

Puzzle any_key(std::string_view ciphertext) {
  return {ciphertext, PartialKey{KeyKind::any}};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(cracker)

BOOST_AUTO_TEST_CASE(words_are_runs_of_letters_with_their_inner_apostrophes) {
  BOOST_TEST(words_of("'Don’t,' said O'Neil—twice; 42 re-runs.") ==
             "don't said o'neil twice re runs");
  BOOST_TEST(words_of("1, 2, 3!").empty());
}

BOOST_AUTO_TEST_CASE(counts_alone_rank_a_list_that_has_them) {
  BOOST_TEST(readings_of(any_key("xyz"), "the,1\nyak,900\ncat,30\n") ==
             (Texts{"yak", "cat", "the"}));
  BOOST_TEST(readings_of(any_key("xyz"), "yak,1e300\ncat,1e-300\nthe\n").front() == "yak");
}

BOOST_AUTO_TEST_CASE(everyday_words_come_first_without_counts) {
  BOOST_TEST(readings_of(any_key("abcde"), "waltz\nworld\n") == (Texts{"world", "waltz"}));
}

BOOST_AUTO_TEST_CASE(word_order_outweighs_a_slightly_more_common_word) {
  const std::string list = "be\nme\nhelp\nwill\n";
  BOOST_TEST(readings_of(any_key("help xe"), list).front() == "help me");
  BOOST_TEST(readings_of(any_key("will xe"), list).front() == "will be");
}

BOOST_AUTO_TEST_CASE(the_table_of_word_classes_is_square) {
  for (const std::string_view row : reluctance_to_follow) {
    BOOST_TEST(row.size() == word_class_count);
    BOOST_TEST(row.find_first_not_of("0123456789") == std::string_view::npos);
  }
}

BOOST_AUTO_TEST_CASE(contractions_and_possessives_need_not_be_listed) {
  BOOST_TEST(readings_of(any_key("abcdef'b"), "wolves\n").empty());
  BOOST_TEST(readings_of(any_key("abcdef'b"), "asleep\nisland\n") == Texts{"island's"});
  BOOST_TEST(readings_of(any_key("abcdef'g"), "wolves\n").front() == "couldn't");
}

BOOST_AUTO_TEST_CASE(an_unlisted_word_shows_the_letters_that_are_known) {
  Puzzle puzzle = any_key("abcde bcxba");
  BOOST_TEST(readings_of(puzzle, "world\n").empty());
  puzzle.unlisted_words = 1;
  BOOST_TEST(readings_of(puzzle, "world\n") == Texts{"world or_ow"});
}

BOOST_AUTO_TEST_CASE(clues_fix_letters_or_are_refused) {
  Puzzle puzzle = any_key("xyz");
  apply_clue(puzzle.key, "XZ = ct");
  BOOST_TEST(readings_of(puzzle, "cat\nthe\ncow\n") == Texts{"cat"});

  for (const char* clue : {"x", "x=", "xy=a", "x=1", "x=a=b"}) {
    BOOST_TEST(contains(refusal_of([&] { apply_clue(puzzle.key, clue); }), "should be cipher"));
  }
  PartialKey pairs;
  apply_clue(pairs, "x=e");
  BOOST_TEST(contains(refusal_of([&] { apply_clue(pairs, "e=a"); }), "contradicts"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::cipher
