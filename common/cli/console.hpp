// The lines that a person reads and types.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace ghost::cli {

/// What the end of the input reads as.
inline constexpr std::string_view end_of_input = "/quit";

struct Console {
  std::function<void(std::string_view)> say;
  /// The next line typed. Returns none if the time runs out or the program is stopping.
  /// With no time, it returns only a line that is already waiting.
  std::function<std::optional<std::string>(std::chrono::microseconds)> listen;
};

/// A console on standard input and standard error. `is_stopping` may be called on any thread.
Console terminal(std::function<bool()> is_stopping);

}  // namespace ghost::cli
