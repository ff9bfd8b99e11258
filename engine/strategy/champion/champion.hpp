// `champion`: learns a model of each opponent from its moves, and plays the best response to them.
#pragma once

#include "engine/player/background_value.hpp"
#include "engine/strategy/champion/memory/memory.hpp"

namespace ghost::champion {

class ChampionState;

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
  void recall(TextFile& memory) override { shared_->memory = Memory::read(memory); }

 private:
  std::shared_ptr<SharedMemory> shared_ = std::make_shared<SharedMemory>();
  BackgroundValue<std::shared_ptr<ChampionState>> state_;
};

}  // namespace ghost::champion
