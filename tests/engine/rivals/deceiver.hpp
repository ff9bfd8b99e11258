// Opponents that teach the champion a wrong model of themselves.
#pragma once

#include "engine/strategy/baseline/baselines.hpp"

namespace ghost::test {

/// Plays some matches as `teacher`, then some as `exploiter`, and so on.
class Deceiver final : public Strategy {
 public:
  Deceiver(std::unique_ptr<Strategy> teacher, int taught, std::unique_ptr<Strategy> exploiter,
           int exploited)
      : teacher_{std::move(teacher)},
        exploiter_{std::move(exploiter)},
        taught_{taught},
        period_{taught + exploited} {}

  void enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) override {
    teacher_->enter(rules, dictionary);
    exploiter_->enter(rules, dictionary);
  }

  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) override {
    return (matches_++ % period_ < taught_ ? teacher_ : exploiter_)->join(setup, view);
  }

 private:
  std::unique_ptr<Strategy> teacher_;
  std::unique_ptr<Strategy> exploiter_;
  int taught_;
  int period_;
  int matches_ = 0;
};

/// Plays as another strategy, but feigns ignorance: it challenges where it has no safe move, at
/// some of the sequences, and always at the same ones.
class Feigner final : public Strategy {
 public:
  Feigner(std::unique_ptr<Strategy> honest, double share)
      : honest_{std::move(honest)}, share_{share} {}

  void enter(const Rules& rules, const std::shared_ptr<const Dictionary>& dictionary) override {
    honest_->enter(rules, dictionary);
  }

  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) override {
    return std::make_unique<FeigningPlayer>(honest_->join(setup, view), share_);
  }

 private:
  class FeigningPlayer final : public Player {
   public:
    FeigningPlayer(std::unique_ptr<Player> honest, double share)
        : honest_{std::move(honest)}, share_{share} {}

    Move move(const MatchView& view) override {
      const Solver solver = view.solver();
      const Sequence& sequence = view.round().sequence;
      const bool feigns = view.round().can_challenge() && solver.leads_to_word(sequence) &&
                          solver.outcome(sequence, solver.mover(sequence)) == Outcome::doomed &&
                          Random{mix(0, sequence.view())}.chance(share_);
      return feigns ? Move::challenge() : honest_->move(view);
    }
    void on_verdict(MatchView& view, const Verdict& verdict, Delivery delivery) override {
      honest_->on_verdict(view, verdict, delivery);
    }

   private:
    std::unique_ptr<Player> honest_;
    double share_;
  };

  std::unique_ptr<Strategy> honest_;
  double share_;
};

}  // namespace ghost::test
