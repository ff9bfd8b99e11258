#include <limits>

#include <fmt/format.h>

#include "engine/api/game_state.hpp"
#include "engine/text/strings.hpp"
#include "engine/words/word_file.hpp"

namespace ghost::api {
namespace {

ghost::Rules checked_rules(const Rules& rules) {
  return {.players = checked("players", rules.players, min_players, max_players),
          .lives = checked("lives", rules.lives, 1, max_lives),
          .rounds = checked("rounds", rules.rounds, 0, std::numeric_limits<int>::max()),
          .min_length = checked("min_length", rules.min_length, 1, max_word_length),
          .opening = checked("opening", rules.opening, 0, max_word_length),
          .completion = rules.automatic_completion ? Completion::automatic : Completion::called,
          .no_repeats = rules.no_repeats};
}

}  // namespace

int checked(std::string_view what, int value, int low, int high) {
  if (value >= low && value <= high) return value;
  throw InputError{what, fmt::format("{} is not from {} to {}", value, low, high)};
}

std::string_view checked_letters(std::string_view text) {
  if (is_spellable(text)) return text;
  throw InputError{fmt::format("{} is not up to {} letters a-z", quote(text), max_word_length)};
}

WordList checked_words(const std::vector<std::string>& words) {
  std::vector<std::string_view> views;
  for (const std::string& word : words) {
    if (!word.empty()) views.push_back(checked_letters(word));
  }
  return WordList{std::move(views)};
}

std::vector<std::string> read_words() {
  return read_words(default_word_file);
}

std::vector<std::string> read_words(const std::string& path) {
  const WordFile file = read_word_file(TextFile::open(path));
  const std::vector<std::string_view> words = split(file.words.text(), "\n");
  return {words.begin(), words.end()};
}

Game::Game(const std::vector<std::string>& words, const Rules& rules)
    : state_{std::make_shared<State>(State{{checked_rules(rules), checked_words(words)}})} {}

}  // namespace ghost::api
