// Reads the value of a setting, or throws an InputError that says what would be valid.
#pragma once

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost {

template <class Number>
Number parse_in_range(std::string_view text, Number low, Number high) {
  const auto number = parse_number<Number>(text);
  if (number && *number >= low && *number <= high) return *number;
  throw InputError{fmt::format("{} is not a {}number from {} to {}", quote(text),
                               std::is_integral_v<Number> ? "whole " : "", low, high)};
}

/// The index of `text`, in any case, among `names`.
inline int parse_choice(std::string_view text, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, to_lower(text));
  if (found != names.end()) return static_cast<int>(found - names.begin());
  throw InputError{fmt::format("{} is not one of {}", quote(text), fmt::join(names, ", "))};
}

}  // namespace ghost
