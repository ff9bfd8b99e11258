#include <boost/test/unit_test.hpp>

#include "tests/support/commands.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ghost::test {
namespace {

ProgramResult analyze_small_list(Words arguments,
                                 std::string_view list = "ghost\nghoul\ngnat\nplea\npleased\n") {
  const TempFolder folder;
  const std::string words = folder.write("words.txt", list);
  arguments.insert(arguments.begin(), {"ghost-bot", "analyze", "--words", words});
  return run(std::move(arguments));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(analyze_command)

BOOST_AUTO_TEST_CASE(by_default_it_solves_wamerican) {
  const ProgramResult outcome = run({"ghost-bot", "analyze", "--json"});
  BOOST_TEST(contains(outcome.out, R"("words":62968)"));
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

BOOST_AUTO_TEST_CASE(with_lives_it_solves_the_match) {
  const auto json = json_of(run(command("ghost-bot analyze que --players 3 --lives 1 --json")));
  BOOST_TEST(number_at(json, "/chances_of_winning/0") == 1);
  BOOST_TEST(json.at_pointer("/letters/3/letter") == "n");
  BOOST_TEST(number_at(json, "/letters/3/chance_of_winning") == 1);
  BOOST_TEST(number_at(json, "/letters/0/chance_of_winning") == 0.5);
  BOOST_TEST(json.at("approximate") == false);
  BOOST_TEST(analyze_small_list({"plea", "--lives", "2,1"})
                 .out.ends_with("Player  Lives  Chance of winning the match\n"
                                "1           2                       100.0%\n"
                                "2           1                         0.0%\n"));
}

BOOST_AUTO_TEST_CASE(it_says_when_the_chances_of_winning_are_approximate) {
  for (const char* flags :
       {"--lives 100 --players 4", "--lives 2 --no-repeats", "--lives 2 --players 9",
        "--lives 2 --variant spook", "--lives 2 --against casual"}) {
    BOOST_TEST(contains(analyze_small_list(command(flags)).out, "These are approximate"), flags);
    const auto json = json_of(analyze_small_list(command(flags, {"--json"})));
    double sum = 0;
    for (const auto& chance : json.at("chances_of_winning").as_array())
      sum += chance.to_number<double>();
    BOOST_TEST((json.at("approximate") == true && std::abs(sum - 1) < 1e-6), flags);
  }
}

BOOST_AUTO_TEST_CASE(lives_that_do_not_fit_the_players_are_refused) {
  for (const char* flags :
       {"--lives 1,2,3", "--lives 0", "--lives 1,x", "--lives ,", "--opening 2"}) {
    const ProgramResult outcome = analyze_small_list(command(flags));
    BOOST_TEST((outcome.status == 2 && contains(outcome.err, "--lives")), flags);
  }
}

BOOST_AUTO_TEST_CASE(it_says_when_a_challenge_wins) {
  BOOST_TEST(
      contains(analyze_small_list({"PLEA"}).out, "is a word: challenge, and player 2 loses"));
  BOOST_TEST(contains(analyze_small_list({"x", "--json"}).out, R"("position":"starts_no_word")"));
}

BOOST_AUTO_TEST_CASE(house_words_change_the_solution) {
  BOOST_TEST(contains(analyze_small_list({"--ban", "plea", "--allow", "ZANY", "--json"}).out,
                      R"("safe_letters":["z"],"safe_moves":["z"])"));
}

BOOST_AUTO_TEST_CASE(the_sequence_may_follow_the_house_words) {
  const ProgramResult outcome = analyze_small_list({"--ban", "ghost,plea", "--ban", "gnat", "gho"});
  BOOST_TEST(contains(outcome.out, "Words: 2. Players: 2. Player 2 moves after 'gho'."));
}

BOOST_AUTO_TEST_CASE(a_variant_lists_its_safe_moves_in_the_order_of_the_alphabet) {
  const ProgramResult outcome = analyze_small_list(
      {"ON\u0303", "--variant", "spook", "--alphabet", "es", "--memorize", "--json"}, "niño\n");
  BOOST_TEST(contains(outcome.out, R"("safe_letters":["i","n"],"safe_moves":["iño","nño"])"));
  BOOST_TEST(contains(outcome.out, R"("memorize":{"player":1,"words":["niño"],"smallest":true,)"));
}

BOOST_AUTO_TEST_CASE(familiar_words_come_first_or_alone) {
  constexpr std::string_view list = "plaguily\nplanning\nzyme\n";
  BOOST_TEST(contains(analyze_small_list({}, list).out, "p       safe     planning"));
  BOOST_TEST(
      contains(analyze_small_list({"--familiar", "--json"}, list).out, R"("safe_letters":["p"])"));
}

BOOST_AUTO_TEST_CASE(in_another_language_a_line_ends_in_a_word_that_looks_familiar) {
  // More words follow "nu" than "ni", but only "niño" has longer forms.
  constexpr std::string_view list = "niño\nniños\nnubarrón\nnumerosa\nnutrirse\n";
  BOOST_TEST(
      contains(analyze_small_list({"--alphabet", "es", "--json"}, list).out, R"("line":"niño")"));
}

BOOST_AUTO_TEST_CASE(an_estimate_and_a_list_that_may_not_be_smallest_say_so) {
  const ProgramResult outcome = analyze_small_list(
      {"lea", "--variant", "superghost", "--against", "casual", "--memorize"}, "bleak\ncleat\n");
  BOOST_TEST(contains(outcome.out, "The chances are estimates"));
  BOOST_TEST(contains(outcome.out, "assume that you know every word"));
  BOOST_TEST(contains(outcome.out, "Play 'blea' now."));
  BOOST_TEST(contains(
      analyze_small_list({"ea", "--variant", "superghost", "--memorize"}, "bleak\ntreat\n").out,
      "2 (not proved smallest)"));
}

BOOST_AUTO_TEST_CASE(bad_input_is_refused_with_its_cause) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"gh0"}, "letters a-z"},
      {{"--against", "champion"}, "casual-expert, random, contest, minimax"},
      {{"--against", "contest", "--variant", "spook"}, "plays only ghost"},
      {{"--ban", "gh0st"}, "--ban"},
      {{"--ban", "ghost,ghoul,gnat,plea,pleased"}, "ban fewer"},
      {{"--against", "random,random"}, "one for each other player"},
      {{"--min-length", "9"}, "lower --min-length"}};
  for (const auto& [arguments, cause] : cases) {
    const ProgramResult outcome = analyze_small_list(arguments);
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(contains(outcome.err, cause));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost::test
