// Who is likely to lose a round, when everyone has been given the referee's words.
#pragma once

#include "engine/strategy/champion/planning/lookahead.hpp"

namespace ghost::champion {

struct OpenOutlook {
  /// The chance that each player loses, if we play to make ours the least.
  Lanes losers;

  static OpenOutlook solve(Lookahead<OpenOutlook>& lookahead, const Spot& spot);
  static OpenOutlook guess(const Scene& scene, const Spot& spot);
};

/// The same after a bluff of ours, and after a challenge although a word is on its way.
Lanes losers_after_bluff(const Scene& scene);
Lanes losers_after_challenge(const Scene& scene, const Spot& spot);

}  // namespace ghost::champion
