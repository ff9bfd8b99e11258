#include "server_sim/options/game_options.hpp"

#include <algorithm>

namespace ghost::sim {
namespace {

/// Kept sorted and distinct, so that a resumed run may list them in another order.
void add_house_words(std::vector<std::string>& words, std::string_view list) {
  for (const std::string_view entry : split(list, ", ")) words.push_back(to_lower(entry));
  std::ranges::sort(words);
  words.erase(std::ranges::unique(words).begin(), words.end());
  check_house_words(words);
}

}  // namespace

void GameOptions::declare(cli::Options& options) {
  options.group("Game");
  words.declare(options, "the referee's word list, one word a line");
  for (const RuleSpec& rule : rule_table()) declare_rule(options, rule, rules);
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
