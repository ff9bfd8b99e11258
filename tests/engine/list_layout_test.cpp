#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "engine/random.hpp"
#include "engine/word_files/word_file.hpp"
#include "tests/support/expect.hpp"

namespace ghost {
namespace {

using test::contains, test::refusal_of;
using ColumnKind = WordColumn::Kind;

WordFile published(std::string content, const ListOptions& options = {}) {
  return read_word_file({"list", std::move(content)}, options);
}

std::string words_in(std::string content, const ListOptions& options = {}) {
  return published(std::move(content), options).words.text();
}

std::string why_refused(const std::string& content) {
  return refusal_of([&] { published(content); });
}

constexpr std::string_view two_words = "bake\nchill\n";
constexpr std::string_view three_words = "bake\nchill\ndusty\n";

}  // namespace

BOOST_AUTO_TEST_SUITE(list_layouts)

BOOST_AUTO_TEST_CASE(a_definition_may_follow_a_space) {
  BOOST_TEST(words_in("BAKE to cook [v]\nBAKER\nCHILL to cool [v]\nDUSTY") ==
             "bake\nbaker\nchill\ndusty\n");
  for (const char* content : {
           "BAKE to cook, as bread; roast [v -D, -S]\nCHILL <chill=v> [v]\nDUSTY DUST, dry [adj]",
           "BAKE\nCHILL\nDUSTY 20 years old\nICE CREAM a dessert [n]\nVITAMIN C\nCATCH 22",
           "NASPA Word List 2020\n\nBAKE to cook\nCHILL\nDUSTY A dry state",
           "Scrabble Words (2019). 3 words.\n\nBAKE\tto cook\nCHILL\tto cool\nDUSTY\t(Old) dry",
           "BAKE\u00a0to cook\nCHILL to cool,\nas ice does\nDUSTY dry\nICE\u00a0CREAM",
           "BAKE  B EY1 K\nCHILL  CH IH1 L\nDUSTY  D AH1 S T IY0",
           "bake (v) to cook\nchill [v]\ndusty\nice cream (n)",
           "bake - to cook\nchill \u2013 to cool\ndusty: dry",
           "bake v. A2\nchill n., v. B1\ndusty adj. B2",
       }) {
    BOOST_TEST(words_in(content) == three_words, content);
  }
}

BOOST_AUTO_TEST_CASE(a_phrase_never_gives_its_first_word) {
  for (const char* content :
       {"bake\nice cream\nchill", "BAKE\nICE CREAM\nCHILL", "bake\ncatch 22\nchill\nroute 66",
        "ice cream\nbake\nchill\nTV set\nhot dog", "bake 9\nice cream 5\nchill 1",
        "9 bake\n5 ice cream\n1 chill", "BAKE,to cook\nICE CREAM,a dessert\nCHILL,to cool",
        "bake\t9\ncatch 22\t5\nchill\t1", "bake,ice cream,chill"}) {
    BOOST_TEST(words_in(content) == two_words, content);
  }
}

BOOST_AUTO_TEST_CASE(counts_may_stand_on_either_side) {
  for (const char* content : {
           "bake 90\nchill 12",
           "90 BAKE\n12 CHILL",
           "     12 chill\n     90 bake",
           "word count\nbake 90\nchill 12",
           "count,word\n90,bake\n12,chill",
           "1 bake 90\n2 chill 12",
           "1.\tbake\t90\n2.\tchill\t12",
           "1,90,bake,verb\n2,12,chill,noun",
           ",word,count\n0,bake,90\n1,chill,12",
           "\tword\tcount\n0\tbake\t90\n1\tchill\t12",
           "pos,word,length,freq\nverb,bake,4,90\nnoun,chill,5,12",
           "bake,\"a \"\"b\"\", c\",90\nchill,,12",
           "| Word | Count |\n|---|---|\n| bake | 90 |\n| chill | 12 |",
       }) {
    const WordFile list = published(content);
    BOOST_TEST(list.words.text() == two_words, content);
    BOOST_TEST(list.counts == (std::vector{90.0, 12.0}), content);
  }
  for (const char* content : {"bake 1,200\nchill 12", "1,200 bake\n12 chill"}) {
    BOOST_TEST(published(content).counts == (std::vector{1200.0, 12.0}), content);
  }
}

BOOST_AUTO_TEST_CASE(a_rank_is_not_a_count) {
  for (const char* content :
       {"rank,word\n1,bake\n2,chill", "word,rank\nbake,7\nchill,3", "1,bake\n2,chill",
        "1. bake\n2. chill", "1) bake\n2) chill", "no;name\n0;bake\n1;chill",
        "date,answer\n6/19/2021,bake\n6/20/2021,chill", "bake,1\nchill,1"}) {
    const WordFile list = published(content);
    BOOST_TEST(list.words.text() == two_words, content);
    BOOST_TEST(list.counts.empty(), content);
  }
  std::string dice;
  for (char letter = 'a'; letter <= 'z'; ++letter)
    dice += fmt::format("11{:d}\t{}x\n", letter, letter);
  BOOST_TEST(published(dice).counts.empty());
}

BOOST_AUTO_TEST_CASE(marks_behind_words_are_taken_off_and_named) {
  const std::string content = "bake\nchill=\ndusts%\netc.\nanti-\n===";
  BOOST_TEST(words_in(content) == "bake\nchill\ndusts\n");
  BOOST_TEST(contains(published(content).summary, "took the marks % = off"));
  BOOST_TEST(words_in(content, {.column = {ColumnKind::line}}) == "bake\n");
}

BOOST_AUTO_TEST_CASE(words_may_stand_side_by_side) {
  for (const char* content : {"bake,chill,dusty", "My list\n\"bake\", \"chill\", \"dusty\",\n",
                              "bake;chill;dusty", "BAKE\tCHILL\tDUSTY"}) {
    BOOST_TEST(words_in(content) == three_words, content);
  }
  BOOST_TEST(published("a,word,count,of,some,seven,items,\nand,five,in,this,line").words.size() ==
             12);
}

BOOST_AUTO_TEST_CASE(a_list_that_reads_two_ways_names_the_flag_that_settles_it) {
  const std::string table = "bake,chill\ndusty\n";
  BOOST_TEST(words_in(table) == "bake\ndusty\n");
  BOOST_TEST(contains(published(table).summary, "from column 1; skipped 0; --word-column"));
  BOOST_TEST(words_in(table, {.column = {ColumnKind::all}}) == three_words);
  const WordFile second = published(table, {.column = {ColumnKind::numbered, 1}});
  BOOST_TEST(second.words.text() == "chill\n");
  BOOST_TEST(contains(second.summary, "that column is empty in 1 of the rows"));

  const std::string defined = "bake to cook\nchill to cool\ndusty";
  BOOST_TEST(contains(published(defined).summary, "as phrases (--word-column"));
  BOOST_TEST(words_in(defined, {.column = {ColumnKind::numbered, 0}}) == three_words);
  BOOST_TEST(contains(why_refused("bake chill dusty"), "--word-column all"));
  BOOST_TEST(words_in("bake chill dusty", {.column = {ColumnKind::all}}) == three_words);
  BOOST_TEST(contains(why_refused("Jun 19 CIGAR\nJun 20 REBUT\nJun 21 SISSY"), "--word-column N"));
}

BOOST_AUTO_TEST_CASE(the_account_says_how_the_first_line_was_taken) {
  const std::string headed = "word\ncigar\nrebut\nsissy";
  BOOST_TEST(contains(published(headed).summary,
                      "'word' as a word, not as a heading (--title-lines 1 skips it)"));
  BOOST_TEST(words_in(headed, {.title_lines = 1}) == "cigar\nrebut\nsissy\n");
  BOOST_TEST(published(headed, {.title_lines = 0}).summary == "list: read 4 words; skipped 0");

  const std::string titled = "fruit\nAPPLE\nBERRY";
  BOOST_TEST(contains(published(titled).summary, "below the title 'fruit'"));
  BOOST_TEST(contains(published(titled).summary, "--title-lines 0"));
  BOOST_TEST(words_in("free\nto\n\nuse\nbake\nchill", {.title_lines = 4}) == two_words);
}

BOOST_AUTO_TEST_CASE(hunspell_is_refused_with_the_way_to_expand_it) {
  for (const char* content :
       {"3\nbake/DS\nchill/S\ndusty", "2\nbake/12,7\tpo:verb\nchill", "bake/DS\nchill/S\ndusty",
        "SET UTF-8\nTRY esian\nWORDCHARS\n", "NOSUGGEST !\nSFX D Y 1\nSFX D 0 d e"}) {
    BOOST_TEST(contains(why_refused(content), "Hunspell"), content);
    BOOST_TEST(contains(why_refused(content), "unmunch"), content);
  }
  BOOST_TEST(words_in("2\nbake\nchill") == two_words);
  BOOST_TEST(words_in("bake\nand/or\nchill") == two_words);
}

BOOST_AUTO_TEST_CASE(a_packed_file_is_refused_with_the_way_to_unpack_it) {
  using namespace std::string_literals;
  for (const auto& [start, reader] : {std::pair{"\x1f\x8b\x08\0"s, "<(zcat "},
                                      {"PK\x03\x04\x14\0"s, "<(unzip -p "},
                                      {"BZh91AY&SY"s, "<(bzcat "},
                                      {"\xfd\x37zXZ\0"s, "<(xzcat "},
                                      {"\x28\xb5\x2f\xfd"s, "<(zstdcat "},
                                      {std::string(257, '\0') + "ustar  \0"s, "<(tar "}}) {
    BOOST_TEST(contains(why_refused(start), "unpack it"));
    BOOST_TEST(contains(why_refused(start), reader));
  }
}

BOOST_AUTO_TEST_CASE(json_is_not_misread_without_its_parser) {
  BOOST_TEST(contains(why_refused(R"(["bake","chill","dusty","ghost","haunt"])"), "is JSON"));
  BOOST_TEST(words_in("[\n  \"bake\",\n  \"chill\"\n]\n") == two_words);
}

BOOST_AUTO_TEST_CASE(any_list_reads_the_same_in_every_layout) {
  Random random{5};
  for (int trial = 0; trial < 12; ++trial) {
    std::vector<std::pair<std::string, int>> rows(3 + random.below(300));
    for (auto& [word, count] : rows) {
      word.resize(7 + random.below(5));
      for (char& letter : word) letter = random.pick(Alphabet{}.letters());
      count = 1000 + static_cast<int>(random.below(9000));
    }
    for (const char* layout :
         {"{0} {1}\n", "{1} {0}\r\n", "{2},{0},{1}\n", "{2}\t{1}\t{0}%\n", "\"{0}\";x y;{1}\n"}) {
      std::string content;
      for (int rank = 0; const auto& [word, count] : rows) {
        content += fmt::format(fmt::runtime(layout), word, count, ++rank);
      }
      const WordFile list = published(content);
      BOOST_TEST_REQUIRE(list.counts.size() == rows.size(), content);
      BOOST_TEST(std::ranges::all_of(rows, [&](const auto& row) {
        return list.counts[list.words.find(row.first).value()] == row.second;
      }));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost
