// `champion`: learns each opponent from its moves, and plays the best response to the table.
#pragma once

#include "engine/strategy/champion/mind.hpp"
#include "engine/strategy/preparation.hpp"

namespace ghost::champion {

class Champion final : public Strategy {
 public:
  void enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) override;
  std::unique_ptr<Study> next_study() override;
  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) override;

  bool learns() const override { return true; }
  Snapshot memory() const override;
  void recall(TextFile& memory) override { memory_ = Memory::read(memory); }

 private:
  class Seated;

  Mind& mind();
  bool should_watch(const Round& round, Seat ours, Opponents opponents);

  Memory memory_;
  Preparation<std::shared_ptr<const Groundwork>> groundwork_;
  std::unique_ptr<Mind> mind_;
  Random sampling_{0};
};

}  // namespace ghost::champion
