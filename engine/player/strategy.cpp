#include "engine/player/strategy.hpp"

#include "engine/solver/fragment_graph.hpp"

namespace ghost {

Sequence Player::name_word(const MatchView& view) {
  return view.solver().word_for(view.round().sequence).value_or(Sequence{});
}

bool Strategy::searches(const SolvedGame& game) const {
  if (game.rules.variant.only_appends()) return false;
  const MatchTrie words{*game.dictionary};
  const FragmentGraph* graph = Solver{game.rules.variant, words}.graph();
  return graph == nullptr || graph->solution(game.rules.players) == nullptr;
}

}  // namespace ghost
