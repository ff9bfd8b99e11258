// The strategies that a user can name: the engine's, and `human`.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "engine/player/strategy.hpp"

namespace ghost::cli {

/// With commas between them.
std::string list_strategies();

/// `name` in lower case. Throws InputError if no strategy has it.
std::string parse_strategy(std::string_view name);

/// A person is waited for only until `is_stopping`.
std::unique_ptr<Strategy> open_strategy(std::string_view name, std::function<bool()> is_stopping);

}  // namespace ghost::cli
