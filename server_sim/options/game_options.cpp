#include "server_sim/options/game_options.hpp"

namespace ghost::sim {

void GameOptions::declare(cli::Options& options) {
  options.group("Game");
  words.declare(options, "the referee's word list, one word a line");
  for (const RuleSpec& rule : rule_table()) declare_rule(options, rule, rules);
  house_words.declare(options);
}

}  // namespace ghost::sim
