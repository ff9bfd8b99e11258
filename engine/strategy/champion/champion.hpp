// `champion`: learns a model of each opponent from its moves, and plays the best response to them.
#pragma once

#include "engine/player/background_value.hpp"
#include "engine/strategy/champion/planning/policy.hpp"

namespace ghost::champion {

class VariantPolicy;

class Champion final : public Strategy {
 public:
  void enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) override;
  std::unique_ptr<BackgroundTask> next_task() override;
  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) override;

  bool learns() const override { return true; }
  bool searches(const SolvedGame& game) const override {
    return !game.rules.variant.only_appends();
  }
  Snapshot memory() const override;
  void recall(TextFile& memory) override { memory_ = Memory::read(memory); }

 private:
  class ChampionPlayer;

  bool plays_plain_ghost() const { return tables_.result()->rules().variant.only_appends(); }
  Policy& policy();
  const std::shared_ptr<VariantPolicy>& variant_policy();
  bool should_observe(const Round& round, Seat ours, Opponents opponents);

  Memory memory_;
  BackgroundValue<std::shared_ptr<const GameTables>> tables_;
  std::unique_ptr<Policy> policy_;
  std::shared_ptr<VariantPolicy> variant_policy_;  // while there is one, it has the memory
  Random sampling_{0};
};

}  // namespace ghost::champion
