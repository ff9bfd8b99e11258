#include "engine/strategy/catalog.hpp"

#include "engine/strategy/baseline/baselines.hpp"
#include "engine/strategy/casual/casual.hpp"
#include "engine/strategy/champion/champion.hpp"

namespace ghost {
namespace {

struct Entry {
  std::string_view name;
  std::unique_ptr<Strategy> (*make)();
};

template <class Concrete, auto... arguments>
std::unique_ptr<Strategy> make() {
  return std::make_unique<Concrete>(arguments...);
}

constexpr std::array catalog{
    Entry{"champion", make<champion::Champion>},
    Entry{"random", make<BaselineStrategy, random_letters>},
    Entry{"contest", make<BaselineStrategy, contest_letters>},
    Entry{"minimax", make<BaselineStrategy, minimax_letters>},
    Entry{"casual-novice", make<Casual, casual_novice>},
    Entry{"casual", make<Casual, casual_regular>},
    Entry{"casual-expert", make<Casual, casual_expert>},
};

}  // namespace

std::vector<std::string_view> strategy_names() {
  std::vector<std::string_view> names;
  names.reserve(catalog.size());
  for (const Entry& entry : catalog) names.push_back(entry.name);
  return names;
}

std::unique_ptr<Strategy> make_strategy(std::string_view name) {
  for (const Entry& entry : catalog) {
    if (entry.name == name) return entry.make();
  }
  return nullptr;
}

}  // namespace ghost
