// What the public interface hides, and the checks that all its parts make on a caller's input.
#pragma once

#include <ghost/ghost.hpp>

#include "engine/rules/game.hpp"

namespace ghost::api {

struct Game::State {
  ghost::Game game;
};

/// Each throws InputError.
int checked(std::string_view what, int value, int low, int high);
std::string_view checked_letters(std::string_view text);
WordList checked_words(const std::vector<std::string>& words);

}  // namespace ghost::api
