// Fixed seeds give fixed digests, so any change in how a strategy or the referee plays shows here.

#include <boost/test/unit_test.hpp>

#include "engine/text/text_file.hpp"
#include "engine/word_files/word_file.hpp"
#include "tests/support/commands.hpp"

namespace ghost::test {
namespace {

/// A tenth of `wamerican`, which keeps the test quick under the sanitizers.
std::string signature_words() {
  TextFile list = TextFile::open(default_word_file);
  std::string words;
  while (const auto line = list.next_filled_line()) {
    if (line->starts_with('c') || line->starts_with('g')) words.append(*line).push_back('\n');
  }
  return words;
}

}  // namespace

BOOST_AUTO_TEST_CASE(every_strategy_plays_as_its_signature_says) {
  const TempFolder folder;
  const std::string words = signature_words();
  BOOST_REQUIRE_MESSAGE(std::ranges::count(words, '\n') == 11059,
                        "the digests are for release 2020.12.07 of wamerican and scowl");
  const Words more{"--words", folder.write("words", words), "--transport", "direct", "--json"};

  TextFile signature = TextFile::open(source_file("tests/compatibility/signature.txt"));
  int tournaments = 0;
  while (const auto line = signature.next_filled_line()) {
    if (line->starts_with('#')) continue;
    const std::string_view digest = line->substr(0, line->find(' '));
    const std::string options{line->substr(digest.size())};
    const auto summary = json_of(run(command("ghost-sim run" + options, more)));
    BOOST_TEST(summary.at("digest").as_string() == digest,
               "play has changed, to " << summary.at("digest") << ", with" << options);
    ++tournaments;
  }
  BOOST_TEST(tournaments >= 25);
}

}  // namespace ghost::test
