// Caches the plans that are in use, and creates background tasks to compute the missing ones.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <unordered_map>

#include "engine/player/strategy.hpp"
#include "engine/strategy/champion/planning/lookahead.hpp"
#include "engine/strategy/champion/planning/loser_utility.hpp"

namespace ghost::champion {

template <class Evaluation>
class Planner : public std::enable_shared_from_this<Planner<Evaluation>> {
 public:
  explicit Planner(std::shared_ptr<const GameTables> tables) : tables_{std::move(tables)} {
    const Rules& rules = tables_->rules();
    constexpr int small_table = 4;
    for (int players = min_players; players <= rules.players; ++players) {
      if (players > small_table && players < rules.players) continue;
      for (int turn = 0; turn < std::min(players, offset_count); ++turn) {
        first_plans_.push_back(
            TableModel::of_unknown_opponents(players, turn, rules.disclosure).typical());
      }
    }
  }

  const GameTables& tables() const { return *tables_; }

  /// Never allocates. Until the plan for `table` is ready, it uses the plan for unknown opponents.
  Lookahead<Evaluation> look_ahead(const MatchTrie& words, const TableModel& table,
                                   const Memory& memory) {
    const bool needs_histories = !tables_->is_open() || !table.is_predictable();
    return {SearchContext{*tables_, words, table, needs_histories ? &memory : nullptr},
            plan_for(table), needs_histories ? &cache_ : nullptr};
  }

  /// Null if there is none yet.
  const Plan<Evaluation>* plan_for(const TableModel& table) {
    if (const Plan<Evaluation>* plan = fetch(table.typical())) return plan;
    return fetch(
        TableModel::of_unknown_opponents(table.players, table.turn, tables_->rules().disclosure)
            .typical());
  }

  /// How much each player's loss of this round helps us. The plans forecast the next round.
  PerPlayer worth_of_losers(const MatchView& view, const TableModel& table) {
    return champion::worth_of_losers(view, [&](int turn) {
      TableModel next_round = table;
      next_round.turn = turn;
      const Plan<Evaluation>* plan = plan_for(next_round);
      return plan != nullptr && !plan->empty() ? &plan->front().losers : nullptr;
    });
  }

  void end_round() {
    ++rounds_;
    credit_ = std::min(credit_ + 1, most_credit);
    cache_.make_room();
  }

  std::unique_ptr<BackgroundTask> next_task() {
    if (!first_plans_.empty()) {
      wanted_ = first_plans_.back();
      first_plans_.pop_back();
    } else if (wanted_ && credit_ >= rounds_per_plan) {
      credit_ -= rounds_per_plan;
    } else {
      return nullptr;
    }
    return std::make_unique<PlanningTask>(this->shared_from_this(), *std::exchange(wanted_, {}));
  }

 private:
  static constexpr std::size_t most_plan_bytes = std::size_t{24} << 20;
  static constexpr std::size_t fewest_plans = 16;
  /// Rate-limits planning, so that it takes little of the time however often opponents change.
  static constexpr int rounds_per_plan = 10'000;
  static constexpr int most_credit = 100 * rounds_per_plan;

  struct StoredPlan {
    Plan<Evaluation> plan;
    std::uint64_t last_used = 0;
  };

  class PlanningTask final : public BackgroundTask {
   public:
    PlanningTask(std::shared_ptr<Planner> planner, const TableModel& table)
        : planner_{std::move(planner)}, table_{table} {}

    void work() override { plan_ = Lookahead<Evaluation>::make_plan(planner_->tables(), table_); }
    void conclude() override { planner_->store(table_, std::move(plan_)); }

   private:
    std::shared_ptr<Planner> planner_;
    TableModel table_;
    Plan<Evaluation> plan_;
  };

  const Plan<Evaluation>* fetch(const TableModel& table) {
    const auto found = plans_.find(table.play_key());
    if (found == plans_.end()) {
      wanted_ = table;
      return nullptr;
    }
    found->second.last_used = rounds_;
    return &found->second.plan;
  }

  void store(const TableModel& table, Plan<Evaluation> plan) {
    if (wanted_ && wanted_->play_key() == table.play_key()) wanted_.reset();
    if (plans_.size() >= fewest_plans &&
        plans_.size() * (sizeof(StoredPlan) + plan.size() * sizeof(Evaluation)) >=
            most_plan_bytes) {
      plans_.erase(std::ranges::min_element(
          plans_, {}, [](const auto& stored) { return stored.second.last_used; }));
    }
    plans_[table.play_key()] = {std::move(plan), rounds_};
  }

  std::shared_ptr<const GameTables> tables_;
  std::unordered_map<std::uint64_t, StoredPlan> plans_;
  EvaluationCache<Evaluation> cache_{1U << 16};
  std::vector<TableModel> first_plans_;
  std::optional<TableModel> wanted_;
  std::uint64_t rounds_ = 0;
  int credit_ = most_credit;
};

}  // namespace ghost::champion
