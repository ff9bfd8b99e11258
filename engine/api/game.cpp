
#include "engine/api/game_state.hpp"
#include "engine/processor.hpp"
#include "engine/text/strings.hpp"
#include "engine/word_files/word_file.hpp"

namespace ghost::api {
namespace {

ghost::Rules checked_rules(const Rules& given, const RulesByName& by_name) {
  ghost::Rules rules{
      .players = given.players,
      .lives = given.lives,
      .rounds = given.rounds,
      .min_length = given.min_length,
      .opening = given.opening,
      .completion = given.automatic_completion ? Completion::automatic : Completion::called,
      .no_repeats = given.no_repeats};
  for (const auto& [name, value] : by_name) find_rule(name).parse(rules, value);
  check_rules(rules);
  return rules;
}

}  // namespace

WordList checked_words(const std::vector<std::string>& words, const Alphabet& alphabet) {
  WordList::Builder list{8 * words.size(), alphabet};
  for (const std::string& word : words) {
    if (!word.empty()) list.add(alphabet.encode_checked(word).view());
  }
  return std::move(list).finish();
}

std::vector<std::string> read_words() {
  return read_words(default_word_file);
}

std::vector<std::string> read_words(const std::string& path) {
  return read_words(path, Alphabet{}.name());
}

std::vector<std::string> read_words(const std::string& path, std::string_view alphabet) {
  require_supported_processor();
  const std::string text = read_word_file(TextFile::open(path), {Alphabet{alphabet}}).words.text();
  const std::vector<std::string_view> words = split(text, "\n");
  return {words.begin(), words.end()};
}

Game::Game(const std::vector<std::string>& words, const Rules& rules, const RulesByName& by_name) {
  require_supported_processor();
  const ghost::Rules checked = checked_rules(rules, by_name);
  state_ = std::make_shared<State>(State{{checked, checked_words(words, checked.alphabet)}});
}

}  // namespace ghost::api
