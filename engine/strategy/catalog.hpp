// The strategies by name.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "engine/player/strategy.hpp"

namespace ghost {

inline constexpr std::string_view default_strategy = "champion";

std::vector<std::string_view> strategy_names();

/// Null for a name that is not in `strategy_names()`. Throws InputError if its data is missing.
std::unique_ptr<Strategy> make_strategy(std::string_view name);

/// Throws InputError if the strategy with this name does not play under `rules`.
void check_plays(std::string_view name, const Rules& rules);

}  // namespace ghost
