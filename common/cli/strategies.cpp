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

void require_memory(const Strategy& strategy, std::string_view option) {
  if (strategy.memory()) return;
  throw InputError{option, "this strategy has no memory to keep; leave the option out"};
}

void recall_memory(Strategy& strategy, const std::string& path) {
  TextFile file = TextFile::open(path);
  strategy.recall(file);
}

}  // namespace ghost::cli
