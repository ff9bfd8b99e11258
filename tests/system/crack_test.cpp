#include <boost/json/parse.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/text/strings.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

struct SmallList {
  Outcome crack(std::string_view input, const Words& flags = {}) const {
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
  const Outcome outcome = run({"ghost-bot", "crack"},
                              "\xef\xbb\xbf\r\nWlm'g ulitvg: 12 tslhgh ziv dzrgrmt lfghrwv!\r\n");
  BOOST_TEST(outcome.status == 0);
  BOOST_TEST(contains(outcome.out, "  1. Don't forget: 12 ghosts are waiting outside!\n"));
  BOOST_TEST(contains(outcome.out, "key: d=w f=u g=t"));
}

BOOST_AUTO_TEST_CASE(json_has_one_object_a_line) {
  const Outcome outcome = crack("Xyyx.\n\nxyz\nxx\n", {"--json"});
  const auto lines = split(outcome.out, "\n");
  BOOST_REQUIRE(lines.size() == 3);
  BOOST_CHECK(boost::json::parse(lines[0]) == boost::json::parse(R"({"line": 1, "verdict": "unique",
      "readings": ["Noon."], "keys": ["_____________xy________no_"], "complete": true})"));
  BOOST_TEST(contains(lines[1], R"("line":3,"verdict":"ambiguous","readings":["dog","cat"])"));
  BOOST_TEST(contains(lines[2], R"("verdict":"none","readings":[])"));
}

BOOST_AUTO_TEST_CASE(flags_widen_and_narrow_the_search) {
  BOOST_TEST(contains(crack("onno tca").out, "none"));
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
    const Outcome outcome = crack("xyyx\n" + bad);
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(contains(outcome.out, "noon"));
    BOOST_TEST(contains(outcome.err, "standard input:2: "));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
