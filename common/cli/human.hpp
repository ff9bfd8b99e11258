// The strategy `human`: a person at the terminal.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

#include "common/cli/console.hpp"
#include "engine/player/strategy.hpp"

namespace ghost::cli {

inline constexpr std::string_view human_strategy = "human";
inline constexpr std::chrono::minutes human_move_time{2};

struct HumanSettings {
  bool has_hints = false;
  /// Called once, on the thread that asks, when the person quits. The seat is silent from then on.
  std::function<void()> quit = [] {};
};

/// When no answer comes, and after `quit`, `minimax` answers for the person.
std::unique_ptr<Strategy> make_human(Console console, HumanSettings settings = {});

}  // namespace ghost::cli
