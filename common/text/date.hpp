// Dates as users write and read them, in UTC.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace ghost {

/// "2025-03-01", "2025-03-01 18:30", or a time before `now` such as "7d". Throws InputError.
std::chrono::sys_seconds parse_date(std::string_view text, std::chrono::sys_seconds now);

/// As in "2025-03-01 18:30:00". A dash for the start of 1970, which stands for an unknown time.
std::string format_date(std::chrono::sys_seconds time);

inline std::int64_t seconds_since_1970(std::chrono::sys_seconds time) {
  return time.time_since_epoch().count();
}

inline std::chrono::sys_seconds current_date() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace ghost
