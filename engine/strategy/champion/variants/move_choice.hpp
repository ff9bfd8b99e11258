// The champion's choice of one move in a variant.
#pragma once

#include <functional>

#include "engine/strategy/champion/variants/fragment_plan.hpp"
#include "engine/strategy/champion/variants/past_results.hpp"
#include "engine/words/spelling_model.hpp"

namespace ghost::champion {

/// What the champion expects of the round in play. Using it needs no lock.
struct MoveContext {
  TableModel table;
  PerPlayer worth;                           // of each player's loss
  std::shared_ptr<const FragmentPlan> plan;  // may be null
  /// Empty if the opponents' models explain all that they do.
  std::function<PastResult(const Sequence&)> past_result;
};

/// With an open dictionary it is a safe move whenever there is one.
Move choose_variant_move(const MatchView& view, const MoveContext& context,
                         const SpellingModel& spelling);

}  // namespace ghost::champion
