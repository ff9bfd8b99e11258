#include "common/text/date.hpp"

#include <fmt/chrono.h>

#include "common/text/duration.hpp"
#include "engine/text/parsing.hpp"

namespace ghost {

std::chrono::sys_seconds parse_date(std::string_view text, std::chrono::sys_seconds now) try {
  using namespace std::chrono;
  if (text.find('-') == std::string_view::npos) return floor<seconds>(now - parse_duration(text));
  std::vector<std::string_view> parts = split(text, "-T :Z");
  if (parts.size() < 3 || parts.size() > 6) throw InputError{""};
  parts.resize(6, "0");
  const year_month_day date{year{parse_in_range(parts[0], 1970, 9999)},
                            month{parse_in_range(parts[1], 1U, 12U)},
                            day{parse_in_range(parts[2], 1U, 31U)}};
  if (!date.ok()) throw InputError{""};
  return sys_days{date} + hours{parse_in_range(parts[3], 0, 23)} +
         minutes{parse_in_range(parts[4], 0, 59)} + seconds{parse_in_range(parts[5], 0, 59)};
} catch (const InputError&) {
  throw InputError{quote(text) + " is not like 7d, 12h, 2025-03-01 or 2025-03-01T18:30"};
}

std::string format_date(std::chrono::sys_seconds time) {
  const std::time_t seconds = seconds_since_1970(time);
  return seconds == 0 ? "-" : fmt::format("{:%F %T}", fmt::gmtime(seconds));
}

}  // namespace ghost
