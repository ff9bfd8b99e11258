// A baseline as a strategy, as a player, and as a model for the match solver.
#pragma once

#include "engine/player/strategy.hpp"
#include "engine/strategy/baseline/baseline.hpp"

namespace ghost {

class BaselinePlayer final : public Player {
 public:
  explicit BaselinePlayer(Baseline baseline) : baseline_{baseline} {}

  Move move(const MatchView& view) override;
  std::vector<MoveChance> move_chances(const MatchView& view) const override;

 private:
  Baseline baseline_;
};

class BaselineModel final : public PlayerModel {
 public:
  explicit BaselineModel(Baseline baseline) : baseline_{baseline} {}

  void weigh_letters(const MatchTrie& words, Cursor at, std::string_view sequence,
                     std::span<float> weights) const override;
  void weigh_moves(std::span<const MoveTraits> moves, std::span<float> weights) const override;

 private:
  Baseline baseline_;
};

class BaselineStrategy final : public Strategy {
 public:
  explicit BaselineStrategy(Baseline baseline) : baseline_{baseline} {}

  std::unique_ptr<Player> join(const MatchSetup& setup, MatchView& view) override;
  std::string refusal(const Rules& rules) const override;
  bool searches(const SolvedGame& game) const override {
    return baseline_ != Baseline::random && Strategy::searches(game);
  }
  std::shared_ptr<const PlayerModel> model() const override {
    return std::make_shared<BaselineModel>(baseline_);
  }

 private:
  Baseline baseline_;
};

}  // namespace ghost
