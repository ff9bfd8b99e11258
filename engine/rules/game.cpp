#include "engine/rules/game.hpp"

#include <fmt/format.h>

#include "engine/rules/openings.hpp"
#include "engine/rules/permutation.hpp"
#include "engine/text/input_error.hpp"

namespace ghost {

Game::Game(const Rules& rules, const WordList& words, HouseWords house)
    : Game{rules, std::make_shared<Dictionary>(words, rules.min_length),
           SharedHouseWords{std::move(house)}} {}

Game::Game(const Rules& rules, std::shared_ptr<const Dictionary> dictionary, SharedHouseWords house)
    : rules_{rules},
      house_{std::move(house)},
      dictionary_{std::move(dictionary)},
      words_{house_.applied_to(*dictionary_)} {
  if (!words_.starts_word(words_.root())) {
    throw InputError{fmt::format(
        "no word in play has {} letters or more; lower --min-length, ban fewer or give other words",
        rules.min_length)};
  }
  if (rules.opening == 0) return;
  openings_ = list_openings(Solver{rules.variant, words_}, rules.opening);
  if (openings_.empty()) {
    throw InputError{fmt::format(
        "no sequence of {} letters leads to a word without passing through one; lower --opening",
        rules.opening)};
  }
}

std::string_view Game::opening_if_in_play(const MatchTrie& in_play, std::size_t chosen) const {
  const std::size_t length = rules_.opening;
  const std::string_view opening = std::string_view{openings_}.substr(chosen * length, length);
  const bool is_in_play = in_play.revision() == words_.revision() ||
                          Solver{rules_.variant, in_play}.leads_to_word(Sequence{opening});
  return is_in_play ? opening : std::string_view{};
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
