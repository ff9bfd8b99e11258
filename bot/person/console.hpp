// The lines that a person reads and types.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace ghost::bot {

struct Console {
  std::function<void(std::string_view)> say;
  /// The next line, if one has been typed. It never waits.
  std::function<std::optional<std::string>()> read_line;
};

/// A console on standard input and standard error. The end of the input reads as "/quit".
Console terminal();

}  // namespace ghost::bot
