#include "engine/word_files/word_file.hpp"

#include <set>

#include <boost/test/unit_test.hpp>

#include "engine/random.hpp"
#include "engine/text/strings.hpp"
#include "engine/words/commonness.hpp"
#include "engine/words/letters.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"

namespace ghost {
namespace {

using test::contains, test::refusal_of;

WordFile read_list(std::string content, Names names = Names::skip) {
  return read_word_file({"list", std::move(content)}, {.names = names});
}

constexpr std::string_view clean_list = "a\napple\nberry\ncherry\ndate\nelder\n";

/// The clean list with something before and after each word.
std::string restyled(std::string_view before, std::string_view after) {
  std::string text;
  for (const auto word : split(clean_list, "\n")) text.append(before).append(word).append(after);
  return text;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(word_files)

BOOST_AUTO_TEST_CASE(lists_as_people_save_them_give_the_clean_words) {
  const std::string clean{clean_list};
  const std::string capitalised = "A\nApple\nBerry\nCherry\nDate\nElder\n";
  for (const std::string& content : {
           restyled("", "\r\n"),
           restyled("", "\r"),
           "\xef\xbb\xbf" + clean,
           restyled("\n\n", ""),
           restyled(" \t", "  \n"),
           "elder\ndate\n" + std::string{clean}.append(clean),
           to_upper(clean),
           capitalised,
           "# fruit\n" + clean,
           "My fruit, 2024\n\n" + clean,
           "Fruit\n=====\n" + clean,
           "words\n" + clean,
           "Words\n" + capitalised,
           "WORDS\n" + to_upper(clean),
           "Fruit\n" + to_upper(clean),
           "fruit\n" + to_upper(clean),
           restyled("", "\t12\n"),
           "lemma;n\n" + restyled("", ";1,5\n"),
           "A list of fruit\nword,count\n" + restyled("", ",7\n"),
           "word,definition\n" + restyled("", ",a fruit; sweet, ripe\n"),
           restyled("\"", "\",\"first line\nsecond, line\"\n"),
           restyled("", ",,\n,,\n"),
           restyled("\u00a0", "\u00a0\n"),
           "sep=,\nlemma,n\n" + restyled("", ",7\n"),
           "Details,Values\nword,count\n" + restyled("", ",7\n"),
           "```\nword\tmeaning\n" + restyled("", "\ta fruit\n") + "```\n",
       }) {
    BOOST_TEST(read_list(content).words.text() == clean, content);
  }
}

BOOST_AUTO_TEST_CASE(a_first_word_is_not_mistaken_for_a_title) {
  for (const char* content : {"word\napple\n", "word\nzoo\nbee\ncat\ndog\nelk\nfox\n",
                              "word,a unit of speech\napple,a fruit\n", "WORD\nAPPLE\nZOO\n"}) {
    BOOST_TEST(read_list(content).words.find("word").has_value(), content);
  }
}

BOOST_AUTO_TEST_CASE(words_that_a_spreadsheet_takes_for_truth_values_are_kept) {
  BOOST_TEST(read_list("FALSE\nmaybe\nTRUE\n").words.text() == "false\nmaybe\ntrue\n");
  BOOST_TEST(read_list("FALSE\nMAYBE\nTRUE\n").words.text() == "false\nmaybe\ntrue\n");
}

BOOST_AUTO_TEST_CASE(the_summary_says_what_was_left_out_and_why) {
  const std::string content =
      "apple\nParis\nNASA\ncafé\ncaf\xe9\nit's\napple\n" + std::string(65, 'a');
  BOOST_TEST(read_list(content).summary.starts_with(
      "list: read 1 word (1 repeated); skipped 6 of 8 entries (75.0%): 2 capitalised as names "
      "(such as 'Paris'), 1 of over 64 letters"));
  BOOST_TEST(contains(read_list(content).summary, "2 with accents"));
  BOOST_TEST(read_list(content, Names::keep).words.text() == "apple\nnasa\nparis\n");
}

BOOST_AUTO_TEST_CASE(counts_follow_their_words) {
  const std::vector<double> expected{1200, 0, 2.5, 7, 1e6};
  for (const char* content :
       {"d\t3\na\t1,200\nb\nc\t2.5\nd\t4\ne\t1,000,000\tnoun\n",
        "A,\"1,200\"\nB,n/a\nC,2.5\nD,7\nE,1e6\n", "a;1.200\nb;0\nc;2,5\nd;7\ne;1.000.000\n",
        "a;1\u00a0200\nb;0\nc;2,500\nd;7,0\ne;1 000'000\n"}) {
    BOOST_TEST(read_list(content).counts == expected, content);
  }
  BOOST_TEST(read_list("a,0.125\nb,1.250\n").counts == (std::vector{0.125, 1.25}));
  BOOST_TEST(read_list("one,1\ntwo,a pair\nsix,half a dozen\n").counts.empty());
}

BOOST_AUTO_TEST_CASE(what_is_no_word_list_is_refused_by_name) {
  BOOST_TEST(contains(refusal_of([] { read_list(""); }), "list: has no usable word"));
  BOOST_TEST(contains(refusal_of([] { read_list("word,count\n"); }), "has no usable word"));
  BOOST_TEST(contains(refusal_of([] { read_list("кот\nпёс\n"); }), "2 with accents or other"));
  BOOST_TEST(contains(refusal_of([] { read_list({"a\0b\0", 4}); }), "UTF-16"));
  BOOST_TEST(
      contains(refusal_of([] { read_list("word\n\x1f\x8b\x08\n"); }), "list:2: has control"));
}

BOOST_AUTO_TEST_CASE(the_quick_path_keeps_exactly_the_lines_of_letters) {
  Random random{11};
  std::string content = "first\n";
  std::set<std::string> expected{"first"};
  for (int line = 0; line < 5000; ++line) {
    std::string word(1 + random.below(70), ' ');
    for (char& c : word) c = random.pick(Alphabet{}.letters());
    if (random.chance(0.3)) {
      word[random.below(word.size())] = "`{@}\x80\xe1\xfa\xff"[random.below(8)];
    }
    if (is_a_to_z(word)) expected.insert(word);
    content += word + (random.chance(0.5) ? "\n" : "\r\n");
  }
  const WordList words = read_list(content).words;
  BOOST_TEST(std::ranges::equal(split(words.text(), "\n"), expected));
}

BOOST_AUTO_TEST_CASE(a_word_has_the_level_of_the_smallest_list_with_it) {
  const test::TempFolder folder;
  BOOST_TEST(Commonness::from_scowl(folder.path()).empty());
  BOOST_TEST(Commonness{}.level("the") == Commonness::unlisted);
  folder.write("english-words.10", "the\n");
  folder.write("english-upper.35", "The\nParis\n");
  const Commonness commonness = Commonness::from_scowl(folder.path());
  BOOST_TEST(commonness.level("the") == 10);
  BOOST_TEST(commonness.level("paris") == 35);
  BOOST_TEST(commonness.level("zyzzyva") == Commonness::unlisted);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost
