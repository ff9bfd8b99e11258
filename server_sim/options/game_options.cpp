#include "server_sim/options/game_options.hpp"

#include <algorithm>

#include "engine/words/letters.hpp"

namespace ghost::sim {
namespace {

/// Kept sorted and distinct, so that a resumed run may list them in another order.
void add_house_words(std::vector<std::string>& words, std::string_view list) {
  for (const std::string_view entry : split(list, ", ")) {
    const std::string word = to_lower(entry);
    if (!is_spellable(word))
      throw InputError{quote(entry) + " is not a word of up to 64 letters a-z"};
    const auto place = std::ranges::lower_bound(words, word);
    if (place == words.end() || *place != word) words.insert(place, word);
    if (words.size() > max_house_words) {
      throw InputError{fmt::format("that is over the limit of {} words", max_house_words)};
    }
  }
}

}  // namespace

void GameOptions::declare(cli::Options& options) {
  options.group("Game");
  words.declare(options, "the referee's word list, one word a line");
  options.number("players", rules.players, min_players, max_players, "seats in a match");
  options.number("lives", rules.lives, 1, max_lives, "rounds that a seat loses before it is out");
  options.number("rounds", rules.rounds, 1, max_players * max_lives,
                 "end a match after this many rounds (default: when one seat is left)");
  options.number("min-length", rules.min_length, 1, max_word_length,
                 "letters in the shortest word");
  options.number("opening", rules.opening, 0, max_word_length - 1,
                 "start each round with this many random letters");
  options.choice("completion", rules.completion,
                 {{"called", Completion::called}, {"automatic", Completion::automatic}},
                 "whether a finished word must be challenged");
  options.choice("dictionary", rules.disclosure,
                 {{"open", Disclosure::open}, {"private", Disclosure::withheld}},
                 "whether bots are given the referee's words");
  options.flag("no-repeats", rules.no_repeats,
               "ban a word that ended a round for the rest of its match");
  options
      .add({"allow", "WORD,...", "house words to add to the dictionary", "",
            [this](auto list) { add_house_words(house_words.allowed, list); }})
      .repeatable = true;
  options
      .add({"ban", "WORD,...", "house words to take out of it", "",
            [this](auto list) { add_house_words(house_words.banned, list); }})
      .repeatable = true;
}

}  // namespace ghost::sim
