// The private state of `api::Game`, and the input check that the library's classes share.
#pragma once

#include <ghost/ghost.hpp>

#include "engine/rules/game.hpp"
#include "engine/rules/rule_table.hpp"

namespace ghost::api {

struct Game::State {
  ghost::Game game;
};

/// Throws InputError.
WordList checked_words(const std::vector<std::string>& words, const Alphabet& alphabet = {});

}  // namespace ghost::api
