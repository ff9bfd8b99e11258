// What the public interface hides, and the checks that all its parts make on a caller's input.
#pragma once

#include <ghost/ghost.hpp>

#include "engine/rules/game.hpp"
#include "engine/rules/rule_table.hpp"

namespace ghost::api {

struct Game::State {
  ghost::Game game;
};

/// Throws InputError.
WordList checked_words(const std::vector<std::string>& words);

}  // namespace ghost::api
