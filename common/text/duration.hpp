// Durations as users write and read them.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace ghost {

/// A number and one of the units us, ms, s, m, h, d and w, as in "1.5s". Throws InputError.
std::chrono::nanoseconds parse_duration(std::string_view text);

/// Exact, in the form that `parse_duration` reads.
std::string format_duration(std::chrono::nanoseconds duration);

/// A measurement to three figures, as in "12.3 µs".
std::string format_measured(std::chrono::nanoseconds duration);

}  // namespace ghost
