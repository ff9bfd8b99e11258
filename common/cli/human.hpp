// The strategy `human`: a person at the terminal.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/player/strategy.hpp"

namespace ghost::cli {

inline constexpr std::string_view human_strategy = "human";
inline constexpr std::chrono::minutes human_move_time{2};

struct Console {
  std::function<void(std::string_view)> say;
  /// The next line typed. Returns none if the time runs out, the input has ended or the program is
  /// stopping. With no time, it returns only a line that is already waiting.
  std::function<std::optional<std::string>(std::chrono::microseconds)> listen;
};

/// A console on standard input and standard error. `is_stopping` may be called on any thread.
Console terminal(std::function<bool()> is_stopping);

/// When no answer comes, `minimax` answers for the person.
std::unique_ptr<Strategy> make_human(Console console);

}  // namespace ghost::cli
