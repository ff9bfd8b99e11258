#include "engine/rules/game.hpp"

#include <fmt/format.h>

#include "engine/rules/permutation.hpp"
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

std::string_view Game::opening_if_in_play(const MatchTrie& in_play, std::size_t chosen) const {
  const std::size_t length = rules_.opening;
  const std::string_view opening = std::string_view{openings_}.substr(chosen * length, length);
  return in_play.starts_word(in_play.find(opening)) ? opening : std::string_view{};
}

std::string_view Game::draw_opening(const MatchTrie& in_play, const OpeningSeed& seed,
                                    int round) const {
  const std::size_t count = opening_count();
  if (count == 0) return {};
  std::uint64_t position = round;
  if (seed.first_position) {
    position += *seed.first_position;
    // Each time the openings run out, they are shuffled anew.
    const std::string_view opening = opening_if_in_play(
        in_play, shuffled_item(mix(seed.value, position / count), position % count, count));
    // Bans use up only openings that this match has had, so this fails only after a new shuffle.
    if (!opening.empty()) return opening;
  }
  // Bans may have used up an opening. Random draws keep the choice uniform; a scan is the fallback.
  Random random{mix(seed.value, position)};
  constexpr std::size_t draws = 32;
  for (std::size_t attempt = 0; attempt < draws + count; ++attempt) {
    const std::size_t chosen = attempt < draws ? random.below(count) : attempt - draws;
    const std::string_view opening = opening_if_in_play(in_play, chosen);
    if (!opening.empty()) return opening;
  }
  return {};
}

}  // namespace ghost
