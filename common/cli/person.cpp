#include "common/cli/person.hpp"

#include <algorithm>
#include <array>

#include "engine/text/input_error.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cli {
namespace {

constexpr std::array<std::string_view, 3> coaching_names{"off", "reviews", "hints"};

}  // namespace

Coaching parse_coaching(std::string_view name) {
  const auto* const found = std::ranges::find(coaching_names, to_lower(name));
  if (found != coaching_names.end()) return static_cast<Coaching>(found - coaching_names.begin());
  throw InputError{quote(name) + " is no kind of coaching; use hints, reviews or off"};
}

std::string_view to_string(Coaching coaching) {
  return coaching_names[static_cast<int>(coaching)];
}

}  // namespace ghost::cli
