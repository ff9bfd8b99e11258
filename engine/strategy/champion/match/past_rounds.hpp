// Who has lost the rounds at each score, which stands in for bans that a plan cannot foresee.
#pragma once

#include "engine/match_solver/match_solution.hpp"
#include "engine/strategy/champion/memory/bounded_cache.hpp"

namespace ghost::champion {

/// With no opening, the same few words end most rounds. Banning them changes who can force what,
/// so a plan that trusted its own rounds would count on wins that are gone.
class PastRounds {
 public:
  void count(std::uint64_t table, const Score& score, int loser) {
    constexpr float kept = 0.995F;
    losers_.make_room();
    PastLosers& losers = losers_.obtain(mix(table, Score::Hash{}(score)));
    for (float& times : losers) times *= kept;
    losers[loser] += 1 / solved_round_in_rounds;
  }

  PastLosers losers_at(std::uint64_t table, const Score& score) const {
    const PastLosers* seen = losers_.find(mix(table, Score::Hash{}(score)));
    PastLosers losers = seen != nullptr ? *seen : PastLosers{};
    for (int turn = 0; turn < score.players; ++turn) {
      losers[turn] += weight_of_doubt / static_cast<float>(score.players);
    }
    return losers;
  }

 private:
  static constexpr float solved_round_in_rounds = 50;
  /// Anyone may lose, even before a round has been seen.
  static constexpr float weight_of_doubt = 0.2F;

  BoundedCache<PastLosers> losers_{1U << 16};
};

}  // namespace ghost::champion
