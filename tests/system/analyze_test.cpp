#include <boost/test/unit_test.hpp>

#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

Outcome analyze_small_list(Words arguments) {
  const TempFolder folder;
  const std::string words = folder.write("words.txt", "ghost\nghoul\ngnat\nplea\npleased\n");
  arguments.insert(arguments.begin(), {"ghost-bot", "analyze", "--words", words});
  return run(std::move(arguments));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(analyze_command)

BOOST_AUTO_TEST_CASE(by_default_it_solves_wamerican) {
  const Outcome outcome = run({"ghost-bot", "analyze", "--json"});
  BOOST_TEST(contains(outcome.out, R"("words":63072)"));
  BOOST_TEST(contains(outcome.out, R"("safe_letters":["h","j","m","n","r","z"])"));
}

BOOST_AUTO_TEST_CASE(it_shows_each_letter_with_a_line_its_odds_and_the_words_to_know) {
  BOOST_TEST(analyze_small_list({"--against", "random", "--memorize"}).out ==
             "Words: 5. Players: 2. Player 1 opens.\n"
             "Players who can be forced to lose: 2\n"
             "Safe letters: p\n"
             "\n"
             "Letter  Outcome  Line   Lost by   Chance of losing\n"
             "g       unsafe   ghost  player 1             50.0%\n"
             "p       safe     plea   player 2              0.0%\n"
             "Any other letter is a bluff.\n"
             "\n"
             "Words for player 1 to memorize: 1\n"
             "plea\n");
}

BOOST_AUTO_TEST_CASE(it_says_when_a_challenge_wins) {
  BOOST_TEST(
      contains(analyze_small_list({"PLEA"}).out, "is a word: challenge, and player 2 loses"));
  BOOST_TEST(contains(analyze_small_list({"x", "--json"}).out, R"("position":"starts_no_word")"));
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_with_its_cause) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"gh0"}, "letters a-z"},
      {{"--against", "champion"}, "random, contest or minimax"},
      {{"--against", "random,random"}, "one for each other player"},
      {{"--min-length", "9"}, "lower --min-length"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = analyze_small_list(arguments);
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(contains(outcome.err, cause));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
