#include <boost/json/parse.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/text/strings.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

struct SmallList {
  ProgramResult crack(std::string_view input, const Words& flags = {}) const {
    Words command{"ghost-bot", "crack", "--words", path};
    command.insert(command.end(), flags.begin(), flags.end());
    return run(command, input);
  }

  TempFolder folder;
  std::string path = folder.write("words.csv", "word,count\ncat,5\ndog,9\nnoon,1\n");
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(crack_command, SmallList)

BOOST_AUTO_TEST_CASE(english_is_read_with_its_case_digits_and_punctuation) {
  const ProgramResult outcome = run(
      {"ghost-bot", "crack"}, "\xef\xbb\xbf\r\nWlm'g ulitvg: 12 tslhgh ziv dzrgrmt lfghrwv!\r\n");
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(contains(outcome.out, "  1. Don't forget: 12 ghosts are waiting outside!\n"));
  BOOST_TEST(contains(outcome.out, "key: d=w f=u g=t"));
}

BOOST_AUTO_TEST_CASE(without_a_kind_of_key_the_likeliest_reading_comes_first) {
  const std::string out =
      run({"ghost-bot", "crack"},
          "Zit vtqzitk vql egsr qfr zit vofr wstv zikgxui zit dgxfzqof hqll.\n"
          "Zit gfsn ziofu vt iqct zg ytqk ol ytqk ozltsy, lqor Kggltctsz zg zit htghst.\n")
          .out;
  BOOST_TEST(contains(out, "1. The weather was cold and the wind "));
  BOOST_TEST(contains(out, "fear itself, said Roosevelt to the people."));
}

BOOST_AUTO_TEST_CASE(json_has_one_object_a_line) {
  const ProgramResult outcome = crack("Xyyx.\n\nxyz\nxx\n", {"--json"});
  const auto lines = split(outcome.out, "\n");
  BOOST_REQUIRE(lines.size() == 3);
  BOOST_CHECK(boost::json::parse(lines[0]) == boost::json::parse(R"({"line": 1, "verdict": "unique",
      "readings": ["Noon."], "keys": ["_____________xy________no_"], "complete": true, "key_kind": "pairs"})"));
  BOOST_TEST(contains(lines[1], R"("line":3,"verdict":"ambiguous","readings":["dog","cat"])"));
  BOOST_TEST(contains(lines[2], R"("verdict":"none","readings":[])"));
}

BOOST_AUTO_TEST_CASE(flags_widen_and_narrow_the_search) {
  BOOST_TEST(contains(crack("onno tca", {"--key", "pairs"}).out, "none"));
  BOOST_TEST(contains(crack("onno tca", {"--key", "any"}).out, "1. noon cat\n"));
  BOOST_TEST(contains(crack("xyz", {"--clue", "x=c,y=a"}).out, "unique"));
  BOOST_TEST(contains(crack("xyyx yx", {"--unlisted", "1"}).out, "1. noon on\n"));

  const std::string first_only = crack("xyz", {"--readings", "1"}).out;
  BOOST_TEST(contains(first_only, "ambiguous"));
  BOOST_TEST(!contains(first_only, "cat"));
}

BOOST_AUTO_TEST_CASE(a_line_cannot_steer_the_terminal) {
  BOOST_TEST(contains(crack("xyyx\x1b[1;2~").out, "noon\\x1b[1;2~"));
}

BOOST_AUTO_TEST_CASE(a_word_that_an_accent_splits_is_pointed_out) {
  const std::string warnings = crack("\u201cxyyx\u201d\u00a0\nna\u00efve\n").err;
  BOOST_TEST(contains(warnings, "standard input:2: a letter outside a-z"));
  BOOST_TEST(!contains(warnings, "standard input:1"));
}

BOOST_AUTO_TEST_CASE(a_bad_line_is_refused_after_the_answers_before_it) {
  for (const std::string& bad : {std::string(10'001, 'x'), std::string{"caf\xe9"}}) {
    const ProgramResult outcome = crack("xyyx\n" + bad);
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(contains(outcome.out, "noon"));
    BOOST_TEST(contains(outcome.err, "standard input:2: "));
  }
}

BOOST_AUTO_TEST_CASE(a_whole_text_keeps_its_layout) {
  const ProgramResult outcome =
      run({"ghost-bot", "crack", "--whole"},
          "\xef\xbb\xbf\r\n\tGsv dvzgsvi dzh xlow zmw gsv drmw yovd gsilfts gsv nlfm-\r\n"
          "  gzrm\r\n\r\n\f\x1b\u201ckzhh zoo wzb.\u201d");
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(outcome.out ==
             "\r\n\tThe weather was cold and the wind blew through the moun-\r\n"
             "  tain\r\n\r\n\f\\x1b\u201cpass all day.\u201d\n");
  BOOST_TEST(contains(outcome.err, "key: b=y d=w"));
}

BOOST_AUTO_TEST_CASE(json_has_one_object_for_a_whole_text) {
  const ProgramResult outcome =
      crack("Xyyx dyg\ncat yx.\n", {"--whole", "--json", "--unlisted", "1"});
  const auto result = boost::json::parse(outcome.out).as_object();
  BOOST_CHECK(result.at("verdict") == "likely");
  BOOST_CHECK(result.at("readings").at(0) == "Noon dog\ncat on.\n");
  BOOST_CHECK(result.at("unlisted") == boost::json::parse(R"(["on"])"));
  BOOST_CHECK(result.at("guessed") == "");
}

BOOST_AUTO_TEST_CASE(lines_under_one_key_get_a_suggestion) {
  const std::string first = "Gsv dvzgsvi dzh xlow zmw gsv drmw yovd gsilfts gsv nlfmgzrm\n";
  BOOST_TEST(contains(run({"ghost-bot", "crack"}, first + "kzhh zoo wzb.").err, "try --whole"));
  BOOST_TEST(!contains(crack("xyyx\nxyz\n").err, "--whole"));
}

BOOST_AUTO_TEST_CASE(advice_names_only_what_was_not_tried) {
  const auto advice = [&](const Words& flags) { return crack("xx yy zz", flags).out; };
  BOOST_TEST(advice({"--key", "pairs"}) ==
             "line 1, none: no reading fits; try --key any, or --keep-names if the text has "
             "names, or --unlisted 1 if the list lacks a word\n");
  BOOST_TEST(advice({"--key", "any", "--keep-names", "--unlisted", "1"})
                 .ends_with("; try --unlisted 2 if the list lacks more words\n"));
  BOOST_TEST(advice({"--key", "any", "--keep-names", "--unlisted", "2"})
                 .ends_with("; try another word list\n"));
  BOOST_TEST(advice({"--whole", "--key", "pairs", "--keep-names", "--clue", "x=a"}) ==
             "none: no reading fits; try --key any, or fewer clues\n");
  BOOST_TEST(contains(advice({"--json"}), R"("advice":"try --keep-names)"));
}

BOOST_AUTO_TEST_CASE(text_without_word_breaks_is_said_to_be_unsupported) {
  for (const char* text : {"GSVDVZGSVIDZHXLOWZMWGSVDRMWYOVD", "GSVDV ZGSVI DZHXL OWZMW GSVDR MW"}) {
    for (const Words& flags : {Words{"--unlisted", "5"}, Words{"--whole"}}) {
      BOOST_TEST(
          crack(text, flags)
              .out.ends_with("none: no reading fits; text without word breaks is not supported\n"));
    }
  }
  BOOST_TEST(!contains(crack("abcdef", {"--unlisted", "1"}).out, "_"));
}

BOOST_AUTO_TEST_CASE(a_whole_text_that_is_too_long_or_not_utf8_is_refused) {
  const std::string long_path = folder.write("long.txt", std::string(1'000'001, 'x'));
  BOOST_TEST(contains(crack("", {"--whole", long_path}).err, "at most 1,000,000 bytes"));
  const ProgramResult outcome = crack("xyyx\ncaf\xe9", {"--whole"});
  BOOST_TEST(outcome.status == 2);
  BOOST_TEST(contains(outcome.err, "standard input:2: is not UTF-8"));
}

BOOST_AUTO_TEST_CASE(the_default_list_lends_its_names_to_a_line_that_needs_them) {
  const std::string line = "Z TYEF ZSIWE Z TYEF ZSIWE Z TYEF CG QYTWE. - HZEPZEWI ZITYYF";
  const ProgramResult outcome = run({"ghost-bot", "crack", folder.write("puzzle.txt", line)});
  BOOST_TEST(contains(outcome.out, "A WORD AFTER A WORD AFTER A WORD"));
  BOOST_TEST(contains(outcome.out, "MARGARET ATWOOD"));
}

BOOST_AUTO_TEST_CASE(a_few_words_of_five_letters_may_have_an_unlisted_one) {
  path = folder.write("five.txt", "wrote\nthree\nbooks\n");
  BOOST_TEST(
      contains(crack("Hzizs dilgv gsivv yllph", {"--unlisted", "1"}).out, " wrote three books"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
