// `equilibrium`: plays the solution of the whole match in which everyone plays to win.
#pragma once

#include "engine/player/background_value.hpp"

namespace ghost {

class Equilibrium final : public Strategy {
 public:
  /// Throws InputError if it has a `refusal`.
  void enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) override;
  std::unique_ptr<BackgroundTask> next_task() override { return solutions_.take_task(); }
  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) override;

  std::string refusal(const Rules& rules) const override;
  /// A match with new house words is solved as it starts.
  bool searches(const SolvedGame& /*game*/) const override { return true; }

 private:
  class Solutions;

  BackgroundValue<std::shared_ptr<Solutions>> solutions_;
};

}  // namespace ghost
