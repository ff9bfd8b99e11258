// All that the champion's matches share in one tournament, and how they play and learn with it.
#pragma once

#include "engine/strategy/champion/match/match_planner.hpp"
#include "engine/strategy/champion/planning/policy.hpp"

namespace ghost::champion {

/// Any thread may call it.
class ChampionState : public std::enable_shared_from_this<ChampionState> {
 public:
  ChampionState(const std::shared_ptr<const GameTables>& tables,
                std::shared_ptr<SharedMemory> shared);

  Policy& policy() { return *policy_; }

  /// From the plan for the whole match if there is one, and otherwise by the policy.
  Move move(const MatchView& view, const Seating& seating);
  /// `view` is as the round ended.
  void learn(const MatchView& view, const Seating& seating, const Verdict& verdict);
  std::unique_ptr<BackgroundTask> next_task();

 private:
  class LockingTask;

  bool should_observe(const MatchView& view, Opponents opponents);

  std::shared_ptr<const GameTables> tables_;
  std::shared_ptr<SharedMemory> shared_;  // its lock guards the rest
  std::unique_ptr<Policy> policy_;
  MatchPlanner planner_;
  Random sampling_{0};
};

}  // namespace ghost::champion
