#include "common/text/published_list.hpp"

#include <set>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>
#include <unistd.h>

#include "common/cli/game_options.hpp"
#include "common/text/notation.hpp"
#include "common/text/spelling.hpp"
#include "common/text/unicode.hpp"
#include "engine/random.hpp"
#include "engine/words/dictionary.hpp"
#include "tests/support/expect.hpp"

namespace ghost {
namespace {

using test::contains, test::refusal_of;

WordFile list_in(std::string_view alphabet, std::string content) {
  return read_published_list({"list", std::move(content)}, {parse_alphabet(alphabet)});
}

std::string spelled(std::string_view alphabet_name, std::string_view text) {
  const Alphabet alphabet = parse_alphabet(alphabet_name);
  const auto letters = spell(alphabet, text);
  return letters ? alphabet.decode(*letters) : "(none)";
}

/// The words of four letters or more, and the first player's safe letters.
std::string solved(std::string_view alphabet, const std::string& path) {
  const WordList words = read_published_list(TextFile::open(path), {Alphabet{alphabet}}).words;
  const Dictionary dictionary{words, 4};
  const LetterSet safe = dictionary.solution(2).first_safe_letters()[Trie::root];
  return fmt::format("{} {}", dictionary.word_count(), words.alphabet().decode(safe));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(published_lists)

BOOST_AUTO_TEST_CASE(letters_outside_the_alphabet_fold_to_their_base_letters) {
  BOOST_TEST(spelled("es", "PINGÜINO") == "pinguino");
  BOOST_TEST(spelled("es", "An\u0303ejo\u0301") == "añejo");
  BOOST_TEST(spelled("fr", "Œuvréæñ") == "oeuvreaen");
  BOOST_TEST(spelled("de", "Größe") == "grösse");
  BOOST_TEST(spelled("en", "\ufb01ørłǣ") == "fiorlae");
  BOOST_TEST(spelled("pl", "ŻÓŁĆé") == "żółće");
  BOOST_TEST(spelled("ru", "за\u0301и\u0306Ё") == "зайё");
  BOOST_TEST(spelled("σοφ", "σοφός") == "σοφοσ");
  for (const char* text : {"a-b", "a b", "x²", "\u0301a", "кот", "caf\xe9"}) {
    BOOST_TEST(spelled("fr", text) == "(none)", text);
  }
  BOOST_TEST(spelled("a-z", "café") == "(none)");
}

BOOST_AUTO_TEST_CASE(dotless_letters_and_final_forms_follow_their_language) {
  BOOST_TEST(list_in("tr", "KAPI\nKEDİ").words.text() == "kapı\nkedi\n");
  BOOST_TEST(capitals_of("kapı kedi", Alphabet{"tr"}) == "KAPI KEDİ");
  BOOST_TEST(list_in("he", "שלום\nשלומות").words.text() == "שלומ\nשלומות\n");
  BOOST_TEST(spelled("el", "ΛΟΓΟΣ") == "λογοσ");
  BOOST_TEST(spelled("el", "λόγος") == "λογοσ");
}

BOOST_AUTO_TEST_CASE(latin_1_is_refused_with_the_command_that_converts_it) {
  for (const char* alphabet : {"a-z", "de"}) {
    BOOST_TEST(contains(refusal_of([&] {
                          list_in(alphabet,
                                  "bord\nbr\xf6"
                                  "d");
                        }),
                        "list:2: is not UTF-8; if it is in Latin-1, convert it with: iconv"));
  }
}

BOOST_AUTO_TEST_CASE(only_the_default_list_loses_its_slurs_and_obscenities) {
  const auto has = [](const cli::WordOptions& options, std::string_view word) {
    return options.read({}).words.find(word).has_value();
  };
  BOOST_TEST((!has({}, "shit") && has({}, "shirt") && has({}, "assets")));
  BOOST_TEST(has({default_word_file}, "shit"));
}

BOOST_AUTO_TEST_CASE(lengths_count_letters) {
  std::string longest;
  for (int letter = 0; letter < max_word_length; ++letter) longest += "ż";
  const WordFile list = list_in("pl", fmt::format("{0}\n{0}a\n{1}ß", longest, longest.substr(2)));
  BOOST_TEST(list.words.text() == longest + "\n");
  BOOST_TEST(contains(list.summary, "2 of over 64 letters"));
}

BOOST_AUTO_TEST_CASE(an_alphabet_is_a_code_or_letters) {
  BOOST_TEST(parse_alphabet("ES").name() == "es");
  BOOST_TEST(parse_alphabet("AN\u0303O1").name() == "año1");
  BOOST_TEST(parse_alphabet("क\u093f").size() == 2);
  for (const char* text : {"en-US", "pt_BR", "a,b", "ab€", "a\u00a0b", "a\xff", "italian"}) {
    BOOST_TEST(contains(refusal_of([&] { parse_alphabet(text); }), "codes en es"), text);
  }
  BOOST_TEST(contains(refusal_of([] { list_in("it", "gatto\ncane"); }),
                      "--alphabet 'it' is none of the codes en es"));
  BOOST_TEST(contains(list_in("it", "ti\ngatto").summary, "none of the codes"));
}

BOOST_AUTO_TEST_CASE(capitals_mark_names_except_in_german) {
  BOOST_TEST(list_in("pl", "żaba\nŁódź\nPKP\nąb").words.text() == "ąb\nżaba\n");
  BOOST_TEST(list_in("fr", "été\nÉmile").words.text() == "ete\n");
  BOOST_TEST(list_in("uk", "Слова\nКІТ\nҐАВА\nЯ").words.text() == "ґава\nкіт\nя\n");
  BOOST_TEST(list_in("de", "Äpfel\ngehen\nStraße").words.text() == "gehen\nstrasse\näpfel\n");
  BOOST_TEST(list_in("ru", "ДОМ жилое здание\nКОТ\nЁЖ зверь").words.text() == "дом\nёж\nкот\n");
  BOOST_TEST(list_in("es", "él 5\nel 9\naño 2").counts == (std::vector{2.0, 14.0}));
}

BOOST_AUTO_TEST_CASE(the_account_says_how_to_keep_other_letters) {
  BOOST_TEST(contains(list_in("a-z", "año\ngato").summary, "give --alphabet"));
  std::string mostly_english = "café\n";
  for (int line = 0; line < 200; ++line) mostly_english += "tea\n";
  BOOST_TEST(!contains(list_in("a-z", mostly_english).summary, "--alphabet"));
}

BOOST_AUTO_TEST_CASE(words_in_any_order_and_case_come_out_in_the_alphabets_order) {
  Random random{3};
  for (const std::string_view code : Alphabet::codes()) {
    const Alphabet alphabet{code};
    std::set<std::string> expected;
    std::string content;
    for (int line = 0; line < 600; ++line) {
      std::string word(1 + random.below(4), ' ');
      for (char& letter : word) letter = random.pick(alphabet.letters());
      content += alphabet.decode(word) + "\n";
      expected.insert(word);
    }
    const std::string text = list_in(code, content).words.text();
    BOOST_TEST(split(text, "\n") == alphabet.decode({expected.begin(), expected.end()}),
               boost::test_tools::per_element());
    BOOST_TEST(list_in(code, capitals_of(content, alphabet)).words.text() == text);
  }
}

BOOST_AUTO_TEST_CASE(debians_lists_give_the_known_answers) {
  BOOST_TEST(solved("es", "/usr/share/dict/spanish") == "85401 dhjnqrz");
  BOOST_TEST(solved("fr", "/usr/share/dict/french") == "324698 hjlmrv");
}

BOOST_AUTO_TEST_CASE(json_gives_its_strings_keys_or_records) {
  for (const char* content : {
           R"(["bake","chill"])",
           R"({"bake":1,"chill":1})",
           "\xef\xbb\xbf[\r\n  \"b\\u0061ke\",\r\n  \"ice cream\", \"a,b\", null, \"chill\",\r\n]",
           R"({"bake":"to \"cook\",\nas bread","chill":{"pos":"v"}})",
           R"({"bake":["to cook"],"chill":["to cool"]})",
           R"({"about":"verbs","size":2,"words":["bake","chill"]})",
           R"({"data":{"solutions":["bake","bake"],"guesses":["chill"]}})",
           "// verbs\nconst words = [\"bake\", \"chill\"];\n",
           "```json\n[\"bake\", \"chill\"]\n```\n",
           R"({"1":"bake","2":"chill"})",
           R"([{"pos":"verb","word":"bake"},{"word":"chill","pos":"noun"}])",
       }) {
    const WordFile list = list_in("a-z", content);
    BOOST_TEST(list.words.text() == "bake\nchill\n", content);
    BOOST_TEST(list.counts.empty(), content);
  }
  for (const char* content :
       {R"({"bake":90,"chill":1.5})", R"([["bake",90],["chill",1.5]])",
        "{\"id\":7,\"text\":\"bake\",\"n\":90}\n{\"id\":3,\"text\":\"chill\",\"n\":1.5}\n"}) {
    BOOST_TEST(list_in("a-z", content).counts == (std::vector{90.0, 1.5}), content);
  }
  const char* by_length = R"({"4":["goat","gong"],"5":["ghost","chill"],"6":["ghosts"]})";
  BOOST_TEST(list_in("a-z", by_length).words.size() == 5U);
  BOOST_TEST(list_in("es", R"(["a\u00f1o"])").words.text() == "año\n");
  BOOST_TEST(list_in("a-z", "[my words]\nbake").words.text() == "bake\n");
  BOOST_TEST(contains(refusal_of([] { list_in("a-z", "[\"bake\",\n\"chill\" \"dusty\"]"); }),
                      "list:2: is not valid JSON"));
}

BOOST_AUTO_TEST_CASE(a_flag_takes_the_keys_of_json_that_reads_two_ways) {
  const std::string content = R"({"bake":["cook","roast"],"chill":["cool","ice"]})";
  BOOST_TEST(contains(list_in("a-z", content).summary, "--word-column 1 takes the keys"));
  const ListOptions keys{.column = {WordColumn::Kind::numbered, 0}};
  BOOST_TEST(read_published_list({"list", content}, keys).words.text() == "bake\nchill\n");
}

BOOST_AUTO_TEST_CASE(the_flags_reach_a_list_that_comes_through_a_pipe) {
  std::array<int, 2> ends{};
  BOOST_TEST_REQUIRE(pipe(ends.data()) == 0);
  constexpr std::string_view content = "english,spanish\nyear,año\n";
  BOOST_TEST(write(ends[1], content.data(), content.size()) == std::ssize(content));
  close(ends[1]);
  cli::Options options;
  cli::WordOptions words;
  words.declare(options);
  options.parse(
      {"--words", fmt::format("/dev/fd/{}", ends[0]), "--word-column", "2", "--title-lines", "1"});
  BOOST_TEST(words.read({}, Alphabet{"es"}).words.text() == "año\n");
  close(ends[0]);
}

BOOST_AUTO_TEST_CASE(a_long_run_of_combining_marks_is_not_normalised) {
  const auto marked = [](std::string_view mark, int count) {
    std::string text = "A";
    while (count-- > 0) text += mark;
    return text;
  };
  BOOST_TEST(lower_case(marked("\u0301", 30)).starts_with("á"));
  for (const char* mark : {"\u0301", "\u0301\u0323", "\u0f73", "\uff9e", "\u0301\u200d"}) {
    BOOST_TEST(lower_case(marked(mark, 31)) == marked(mark, 31));
    BOOST_TEST(visible_form(marked(mark, 31)).empty());
  }
}

BOOST_AUTO_TEST_CASE(a_heading_names_the_words_of_a_wide_table) {
  const std::string rows = "bake,cook,verb,red,hot,oven\nchill,cool,noun,blue,cold,ice\n";
  BOOST_TEST(list_in("en", "word,definition,kind,colour,heat,place\n" + rows).words.text() ==
             "bake\nchill\n");
  BOOST_TEST(list_in("en", rows).words.size() == 12U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace ghost
