#include <algorithm>
#include <set>

#include <boost/test/unit_test.hpp>

#include "engine/contest/decipher_format.hpp"
#include "engine/contest/turn_format.hpp"
#include "engine/random.hpp"
#include "tests/support/expect.hpp"

namespace ghost {
namespace {

using test::contains, test::refusal_of;

std::string turn_answers(std::string input, ShortWords short_words = ShortWords::ignore,
                         Preference preference = Preference::guaranteed) {
  TextFile file{"in", std::move(input)};
  std::string answers;
  while (const auto scenario = read_scenario(file)) {
    answers += scenario->sequence + ' ' + answer_scenario(*scenario, short_words, preference) + ';';
  }
  return answers;
}

std::string datasets_in(std::string input) {
  TextFile file{"in", std::move(input)};
  std::string datasets;
  while (const auto dataset = read_dataset(file)) {
    datasets += dataset->candidates.text() + dataset->ciphertext + ';';
  }
  return datasets;
}

/// The rules word for word, on a plain set.
std::string naive_turn(std::set<std::string> words, const std::string& sequence, int players,
                       ShortWords short_words, Preference preference) {
  const auto is_short = [](const std::string& word) { return word.size() < 4; };
  if (short_words == ShortWords::ignore) std::erase_if(words, is_short);
  const auto continues = [&](const std::string& word) { return word.starts_with(sequence); };
  if (words.contains(sequence) || std::ranges::none_of(words, continues)) return "Challenge";
  std::erase_if(words, is_short);

  std::set<char> valid;
  std::set<char> risky;
  for (const std::string& word : words) {
    if (!continues(word)) continue;
    std::size_t added = 1;
    while (!words.contains(word.substr(0, sequence.size() + added))) ++added;
    ((added - 1) % players == 0 ? risky : valid).insert(word[sequence.size()]);
  }
  for (const char letter : valid) {
    if (preference == Preference::smallest || !risky.contains(letter)) return {letter};
  }
  return valid.empty() ? "Bluff" : std::string{*valid.begin()};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(contest_formats)

BOOST_AUTO_TEST_CASE(flags_choose_between_the_judges_data_and_the_statement) {
  const std::string input =
      "2\ncat\ncatch\n\ncat\n2\ncat\n\nca\n2\naaaa\nabaaa\nbaaa\n\n\n2\nplea\npleased\n\npleas\n0"
      "\n";
  BOOST_TEST(turn_answers(input) == "cat c;ca Challenge; b;pleas e;");
  BOOST_TEST(turn_answers(input, ShortWords::count) == "cat Challenge;ca Bluff; b;pleas e;");
  BOOST_TEST(turn_answers(input, ShortWords::ignore, Preference::smallest) ==
             "cat c;ca Challenge; a;pleas e;");
}

BOOST_AUTO_TEST_CASE(turns_agree_with_a_naive_solver) {
  Random random{5};
  const auto draw = [&](int length) {
    std::string text(length, ' ');
    for (char& c : text) c = random.pick(LetterSet::first(3));
    return text;
  };
  for (int trial = 0; trial < 3000; ++trial) {
    std::set<std::string> words;
    for (int count = random.below(25); count > 0; --count) words.insert(draw(2 + random.below(7)));
    const std::string sequence = draw(random.below(6));
    const int players = 2 + random.below(4);
    const auto short_words = static_cast<ShortWords>(random.below(2));
    const auto preference = static_cast<Preference>(random.below(2));
    std::string input = std::to_string(players) + '\n';
    for (const std::string& word : words) input += word + '\n';
    input += '\n' + sequence + '\n';
    BOOST_REQUIRE_EQUAL(
        turn_answers(input, short_words, preference),
        sequence + ' ' + naive_turn(words, sequence, players, short_words, preference) + ';');
  }
}

BOOST_AUTO_TEST_CASE(scenarios_read_the_same_however_they_were_saved) {
  for (const char* input : {"2\narea\narch\n\nar\n2\nbats\n\n\n0\nnot read",
                            "\xef\xbb\xbf"
                            "2\r\narea\r\narch\r\n\r\nar\r\n2\r\nbats\r\n\r\n\r\n",
                            "\n 2 \n\nAREA \n\tArch\n \n\nAR\n\n\n2\nbats\n\n\n\n-1"}) {
    BOOST_TEST(turn_answers(input) == "ar c; b;");
  }
}

BOOST_AUTO_TEST_CASE(any_number_of_players_may_play) {
  const std::string words = '\n' + std::string(64, 'a') + "\n\n\n";
  BOOST_TEST(turn_answers("63" + words) == " Bluff;");
  for (const char* players : {"64", "65", "2147483647", "99999999999999999999999"}) {
    BOOST_TEST(turn_answers(players + words) == " a;");
  }
}

BOOST_AUTO_TEST_CASE(a_broken_scenario_is_refused_at_its_line) {
  for (const auto& [input, message] : std::initializer_list<std::pair<std::string, const char*>>{
           {"two\narea\n\na\n", "in:1: expected the number of players"},
           {"2\narea\nar3a\n\na\n", "in:3: expected an empty line or a word"},
           {"2\narea\nar\n0\n", "in:4: expected an empty line or a word"},
           {"2\narea\n\n0\n", "in:4: expected a sequence"},
           {"2\narea\n", "in:2: the input ends before"},
           {"2\narea\n\narch\n\nar\n0\n", "in:6: expected the number of players"},
           {"2\n" + std::string(65, 'a') + "\n\na\n", "at most 64 letters"}}) {
    BOOST_TEST(contains(refusal_of([input] { turn_answers(input); }), message));
  }
}

BOOST_AUTO_TEST_CASE(datasets_read_the_same_however_they_were_saved) {
  for (const char* input : {"3\nB\nAB\nB\nXY Y.\n0\n", "3\r\nB\r\nAB\r\nB\r\nXY Y.",
                            "\n3\n\n b\nAb \nB\n\nxy \t y .\n\n", "3\nB\nAB\nB\nXY\u00a0Y."}) {
    BOOST_TEST(datasets_in(input) == "ab\nb\nxy y;");
  }
}

BOOST_AUTO_TEST_CASE(a_broken_dataset_is_refused_at_its_line) {
  for (const auto& [input, message] : std::initializer_list<std::pair<std::string, const char*>>{
           {"-1\n", "in:1: expected the number of candidate words"},
           {"2\nA\nB C.\n0\n", "in:3: expected candidate word 2 of 2"},
           {"1\nA\nB\nC.\n0\n", "in:3: expected cipher words and a period"},
           {"1\nA\nB, C.\n", "in:3: expected a cipher word"},
           {"1\nA\n.\n", "in:3: expected cipher words before"},
           {"999999999999\nA\n", "in:2: the input ends before candidate word 2"}}) {
    BOOST_TEST(contains(refusal_of([input] { datasets_in(input); }), message));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost
