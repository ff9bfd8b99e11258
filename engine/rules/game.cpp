#include "engine/rules/game.hpp"

#include <fmt/format.h>

#include "engine/rules/words_in_play.hpp"
#include "engine/text/input_error.hpp"

namespace ghost {

Game::Game(const Rules& rules, const WordList& words, HouseWords house)
    : rules_{rules},
      house_{std::move(house)},
      dictionary_{std::make_shared<Dictionary>(words, rules.min_length)},
      words_{*dictionary_} {
  apply_house_words(words_, house_);
  if (!words_.starts_word(words_.root())) {
    throw InputError{fmt::format(
        "no word in play has {} letters or more; lower --min-length, ban fewer or give other words",
        rules.min_length)};
  }
  if (rules.opening == 0) return;
  Sequence prefix;
  collect_openings(words_.root(), prefix);
  if (openings_.empty()) {
    throw InputError{fmt::format(
        "no start of {} letters leads to a word without passing through one; lower --opening",
        rules.opening)};
  }
}

void Game::collect_openings(Cursor at, Sequence& prefix) {
  if (words_.is_word(at)) return;
  if (at.length == rules_.opening) {
    openings_ += prefix.view();
    return;
  }
  for (const char letter : words_.letters(at)) {
    prefix.push_back(letter);
    collect_openings(words_.step(at, letter), prefix);
    prefix.pop_back();
  }
}

std::string_view Game::draw_opening(const MatchTrie& in_play, Random random) const {
  if (openings_.empty()) return {};
  const std::size_t length = rules_.opening;
  const std::size_t count = openings_.size() / length;
  // Bans may have used up an opening. Random draws keep the choice uniform; a scan is the fallback.
  constexpr std::size_t draws = 32;
  for (std::size_t attempt = 0; attempt < draws + count; ++attempt) {
    const std::size_t chosen = attempt < draws ? random.below(count) : attempt - draws;
    const std::string_view opening = std::string_view{openings_}.substr(chosen * length, length);
    if (in_play.starts_word(in_play.find(opening))) return opening;
  }
  return {};
}

}  // namespace ghost
