// The options that say which game is played.
#pragma once

#include "common/cli/game_options.hpp"
#include "common/cli/options.hpp"
#include "engine/rules/rules.hpp"

namespace ghost::sim {

struct GameOptions {
  Rules rules;
  HouseWords house_words;
  cli::WordOptions words;

  void declare(cli::Options& options);
};

}  // namespace ghost::sim
