#include "common/text/duration.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost {
namespace {

using namespace std::chrono_literals;

struct Unit {
  std::string_view name;
  std::chrono::nanoseconds length;
};

constexpr std::array units{Unit{"h", 1h},   Unit{"m", 1min},   Unit{"min", 1min}, Unit{"s", 1s},
                           Unit{"ms", 1ms}, Unit{"us", 1us},   Unit{"µs", 1us},   Unit{"ns", 1ns},
                           Unit{"d", 24h},  Unit{"w", 24h * 7}};

}  // namespace

std::chrono::nanoseconds parse_duration(std::string_view text) {
  if (text == "0") return {};
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto count = parse_number<double>(text.substr(0, digits));
  const auto* unit = std::ranges::find(units, to_lower(trim(text.substr(digits))), &Unit::name);
  if (!count || unit == units.end()) {
    throw InputError{quote(text) +
                     " is not a duration; give a unit, as in 250us, 20ms, 1.5s or 2m"};
  }
  if (*count * unit->length > 24h * 366) throw InputError{quote(text) + " is longer than a year"};
  return std::chrono::round<std::chrono::nanoseconds>(*count * unit->length);
}

std::string format_duration(std::chrono::nanoseconds duration) {
  if (duration == 0ns) return "0";
  const Unit& unit = *std::ranges::find_if(
      units, [&](const Unit& candidate) { return duration % candidate.length == 0ns; });
  return fmt::format("{}{}", duration / unit.length, unit.name);
}

std::string format_measured(std::chrono::nanoseconds duration) {
  Unit unit{"µs", 1us};
  if (duration >= 1ms) unit = {"ms", 1ms};
  if (duration >= 1s) unit = {"s", 1s};
  const double count = 1.0 * duration / unit.length;
  const int decimals = static_cast<int>(count < 100) + static_cast<int>(count < 10);
  return fmt::format("{:.{}f} {}", count, decimals, unit.name);
}

}  // namespace ghost
