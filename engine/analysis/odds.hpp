// The exact chance of losing against players whose strategies are known.
#pragma once

#include <span>
#include <vector>

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost {

std::vector<LetterPolicy> seat_opponents(const std::vector<LetterPolicy>& opponents, int players,
                                         int mover);

/// In place of a policy: whatever letter makes one's own loss least likely.
inline constexpr LetterPolicy best_response = nullptr;

/// The chance that the player at `turn` loses from `at`. `table` has a policy for each turn of
/// `words`; only the one at `turn` may be `best_response`.
double chance_of_losing(const MatchTrie& words, Cursor at, std::span<const LetterPolicy> table,
                        int turn);

}  // namespace ghost
