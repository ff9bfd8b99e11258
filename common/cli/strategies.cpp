#include "common/cli/strategies.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/strategy/catalog.hpp"
#include "engine/text/strings.hpp"

namespace ghost::cli {

std::string list_strategies() {
  return fmt::format("{}, {}", fmt::join(strategy_names(), ", "), human_strategy);
}

std::string parse_strategy(std::string_view name) {
  std::string lower = to_lower(name);
  if (lower == human_strategy || std::ranges::count(strategy_names(), lower) > 0) return lower;
  throw InputError{
      fmt::format("{} is not a strategy; use one of {}", quote(name), list_strategies())};
}

std::unique_ptr<Strategy> open_strategy(std::string_view name, std::function<bool()> is_stopping,
                                        HumanSettings human) {
  return name == human_strategy ? make_human(terminal(std::move(is_stopping)), std::move(human))
                                : make_strategy(name);
}

}  // namespace ghost::cli
