// A dictionary that is solved for a variant, with the champion's plans for it.
#pragma once

#include <memory>

#include "engine/strategy/champion/variants/fragment_plan.hpp"

namespace ghost::champion {

/// Matches share it. With a private dictionary, a new one is made as words are learned.
struct PlannedWords {
  /// Slow: it solves the game, and plans for unknown opponents.
  static PlannedWords prepare(const Rules& rules, std::shared_ptr<const Dictionary> dictionary);

  std::shared_ptr<const Dictionary> dictionary;
  std::optional<FragmentPlans> plans;  // none if the game has no graph
};

}  // namespace ghost::champion
