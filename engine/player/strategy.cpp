#include "engine/player/strategy.hpp"

namespace ghost {

Sequence Player::name_word(const MatchView& view) {
  return view.solver().word_for(view.round().sequence).value_or(Sequence{});
}

bool Strategy::searches(const SolvedGame& game) const {
  if (game.rules.variant.only_appends()) return false;
  const MatchTrie words{*game.dictionary};
  return Solver{game.rules.variant, words}.graph() == nullptr;
}

}  // namespace ghost
