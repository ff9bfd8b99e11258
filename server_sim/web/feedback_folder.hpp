// Writes a page of feedback for each entrant of a stored tournament.
#pragma once

#include <filesystem>

#include "common/store/database.hpp"
#include "engine/rules/game.hpp"

namespace ghost::sim {

/// Each is NAME.html. Without `game`, they leave out the mistakes, which would give its words away.
/// Returns their number.
std::size_t write_feedback(const Database& database, const Game* game,
                           const std::filesystem::path& folder);

}  // namespace ghost::sim
