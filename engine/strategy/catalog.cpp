#include "engine/strategy/catalog.hpp"

#include <fmt/format.h>

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/strategy/casual/casual.hpp"
#include "engine/strategy/champion/champion.hpp"
#include "engine/strategy/equilibrium/equilibrium.hpp"

namespace ghost {
namespace {

struct NamedStrategy {
  std::string_view name;
  std::unique_ptr<Strategy> (*make)();
};

template <class Concrete, auto... arguments>
std::unique_ptr<Strategy> make() {
  return std::make_unique<Concrete>(arguments...);
}

constexpr std::array catalog{
    NamedStrategy{"champion", make<champion::Champion>},
    NamedStrategy{"equilibrium", make<Equilibrium>},
    NamedStrategy{"random", make<BaselineStrategy, Baseline::random>},
    NamedStrategy{"contest", make<BaselineStrategy, Baseline::contest>},
    NamedStrategy{"minimax", make<BaselineStrategy, Baseline::minimax>},
    NamedStrategy{"casual-novice", make<Casual, casual_novice>},
    NamedStrategy{"casual", make<Casual, casual_regular>},
    NamedStrategy{"casual-expert", make<Casual, casual_expert>},
};

}  // namespace

std::vector<std::string_view> strategy_names() {
  std::vector<std::string_view> names;
  names.reserve(catalog.size());
  for (const NamedStrategy& entry : catalog) names.push_back(entry.name);
  return names;
}

std::unique_ptr<Strategy> make_strategy(std::string_view name) {
  for (const NamedStrategy& entry : catalog) {
    if (entry.name == name) return entry.make();
  }
  return nullptr;
}

void check_plays(std::string_view name, const Rules& rules) {
  const auto strategy = make_strategy(name);
  const std::string refusal = strategy ? strategy->refusal(rules) : "";
  if (refusal.empty()) return;
  throw InputError{
      fmt::format("the strategy {} {}; choose another, such as minimax", name, refusal)};
}

}  // namespace ghost
