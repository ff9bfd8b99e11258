// Chooses the plan for the whole match that suits each table, and has the missing ones made.
#pragma once

#include "engine/strategy/champion/match/match_plan.hpp"

namespace ghost::champion {

/// What a match's view does not hold.
struct Seating {
  Opponents opponents;
  const SharedHouseWords& house_words;
};

/// It is used with the memory locked.
class MatchPlanner {
 public:
  /// `memory` outlives the planner.
  MatchPlanner(std::shared_ptr<const GameTables> tables, const Memory& memory);

  /// Whether it plans any match under these rules.
  bool is_solvable() const { return is_solvable_; }
  /// Whether it also matters to us who else loses the round in `view`.
  bool applies_to(const MatchView& view) const {
    const SeatSet seats = view.round().seats;
    return is_solvable_ && seats.size() > 2 && seats.contains(view.seat());
  }
  /// Nothing if no plan is ready. Needs `is_solvable()`, and never allocates.
  std::optional<PlannedRound> round_of(const MatchView& view, const Seating& seating);

  void end_round(const MatchView& view, const Seating& seating, Seat loser);
  std::unique_ptr<BackgroundTask> next_task() { return plans_->next_task(); }

 private:
  using Plans = PlanCache<MatchTable, MatchPlan>;

  Plans::Job job_for(const MatchTable& table) const;
  std::optional<PlannedRound> round_for(const MatchView& view, SeatSet seats,
                                        const MatchTable::Models& models,
                                        const SharedHouseWords& house_words);

  std::shared_ptr<const GameTables> tables_;
  const Memory* memory_;
  bool is_solvable_;
  std::optional<PastRounds> past_;  // only where bans matter
  std::shared_ptr<Plans> plans_;
};

}  // namespace ghost::champion
