#include "engine/strategy/catalog.hpp"

#include <fmt/format.h>

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/strategy/casual/casual.hpp"
#include "engine/strategy/champion/champion.hpp"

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
    NamedStrategy{"random", make<BaselineStrategy, random_letters>},
    NamedStrategy{"contest", make<BaselineStrategy, contest_letters>},
    NamedStrategy{"minimax", make<BaselineStrategy, minimax_letters>},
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

void check_plays(std::string_view name, const Variant& variant) {
  if (variant.only_appends()) return;
  if (const auto strategy = make_strategy(name); strategy && !strategy->plays(variant)) {
    throw InputError{
        fmt::format("the strategy {} plays only {}, not {}; choose another, such as minimax", name,
                    plain_ghost.name, variant.name)};
  }
}

}  // namespace ghost
