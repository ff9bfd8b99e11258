#include <boost/json/parse.hpp>
#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {

BOOST_AUTO_TEST_SUITE(contest_commands)

BOOST_AUTO_TEST_CASE(answers_match_the_published_ones, *needs_outside_data()) {
  for (const std::string name :
       {"contest/ghost-judge", "contest/ghost-sample", "cipher/sample", "cipher/pigeonhole",
        "cipher/pigeonhole-switch", "cipher/unique-chain"}) {
    const char* const command = name.starts_with("contest") ? "turn" : "decipher";
    const ProgramResult outcome = run({"ghost-bot", command, outside_file(name + ".in")});
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out == read_file(outside_file(name + ".out")));
  }
}

BOOST_AUTO_TEST_CASE(answers_before_an_error_are_printed) {
  const std::string input = "2\ncat\ncatch\n\ncat\n2\ndo9\n";
  const ProgramResult text = run({"ghost-bot", "turn", "--short-words", "count"}, input);
  BOOST_TEST(text.status == 2);
  BOOST_TEST(text.out == "cat Challenge\n");
  BOOST_TEST(contains(text.err, "standard input:7: expected"));

  const ProgramResult json = run({"ghost-bot", "turn", "--json"}, input);
  BOOST_TEST(json.status == 2);
  BOOST_CHECK(
      boost::json::parse(json.out) ==
      boost::json::parse(R"({"answers":[{"sequence":"cat","answer":"c"}],"complete":false})"));
}

BOOST_AUTO_TEST_CASE(an_empty_input_is_pointed_out) {
  for (const char* command : {"turn", "decipher"}) {
    const ProgramResult outcome = run({"ghost-bot", command}, "\r\n");
    BOOST_TEST((outcome.status == 0 && outcome.out.empty()));
    BOOST_TEST(contains(outcome.err, "standard input: is empty"));
  }
}

BOOST_AUTO_TEST_CASE(decipher_warns_only_when_nothing_fits) {
  const std::string input = "2\nAZ\nAY\nZA.\n2\nAA\nBB\nCC.\n1\nAB\nCC.\n0\n";
  const ProgramResult text = run({"ghost-bot", "decipher"}, input);
  BOOST_TEST(text.status == 0);
  BOOST_TEST(text.out == "AZ.\n-.\n-.\n");
  BOOST_TEST(contains(text.err, "standard input:11: no plaintext"));
  BOOST_TEST(!contains(text.err, "standard input:8"));

  const auto json = boost::json::parse(run({"ghost-bot", "decipher", "--json"}, input).out);
  BOOST_CHECK(json.at_pointer("/answers/0/readings/0") == "AZ");
  BOOST_CHECK(json.at_pointer("/answers/1/verdict") == "ambiguous");
  BOOST_CHECK(json.at_pointer("/answers/2/verdict") == "none");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
