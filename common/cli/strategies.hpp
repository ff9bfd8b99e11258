// The strategies that a user can name: the engine's, and `human`.
#pragma once

#include <string>
#include <string_view>

#include "common/cli/person.hpp"
#include "engine/player/strategy.hpp"

namespace ghost::cli {

/// The names, separated by commas.
std::string list_strategies();

/// `name` in lower case. Throws InputError if no strategy has it.
std::string parse_strategy(std::string_view name);

/// Throws InputError, which names `option`, unless the strategy learns.
void require_memory(const Strategy& strategy, std::string_view option);

/// Starts a strategy with the memory in a file, and leaves the file as it is. Throws InputError.
void recall_memory(Strategy& strategy, const std::string& path);

}  // namespace ghost::cli
