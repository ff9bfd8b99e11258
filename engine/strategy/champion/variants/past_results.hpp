// Who lost the earlier rounds in which we made a given sequence, against the same opponents.
#pragma once

#include "engine/strategy/champion/planning/table_model.hpp"

namespace ghost::champion {

/// It corrects the estimates for whatever the opponents' models leave out, such as the very words
/// that they know.
struct PastResult {
  PerPlayer losses;
  float rounds = 0;

  void count(int loser) {
    constexpr float remembered_rounds = 50;
    const float kept = rounds < remembered_rounds ? 1 : 1 - 1 / remembered_rounds;
    losses = kept * losses + PerPlayer::only(loser);
    rounds = kept * rounds + 1;
  }

  PerPlayer corrected(const PerPlayer& estimate) const {
    constexpr float estimate_as_rounds = 4;
    return (estimate_as_rounds * estimate + losses) * (1 / (estimate_as_rounds + rounds));
  }
};

class PastResults {
 public:
  PastResult find(const TableModel& table, const Sequence& sequence) const {
    const PastResult* result = results_.find(mix(table.seating_key(), sequence.view()));
    return result != nullptr ? *result : PastResult{};
  }

  void count(const TableModel& table, const Sequence& sequence, int loser) {
    results_.make_room();
    results_.obtain(mix(table.seating_key(), sequence.view())).count(loser);
  }

 private:
  BoundedCache<PastResult> results_{1U << 16};
};

}  // namespace ghost::champion
