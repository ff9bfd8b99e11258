// The plans for single rounds, each against one combination of opponent models.
#pragma once

#include <span>
#include <vector>

#include "engine/strategy/champion/planning/plan_cache.hpp"
#include "engine/strategy/champion/planning/table_model.hpp"

namespace ghost::champion {

/// The precomputed evaluations of a round's positions.
template <class Evaluation>
struct RoundPlan {
  std::vector<Evaluation> evaluations;
  std::uint64_t key = 0;  // of the table that it was made for
  PlanTerms terms{};

  std::size_t bytes() const { return std::span{evaluations}.size_bytes(); }
};

template <class Evaluation>
class RoundPlans {
 public:
  using Plan = RoundPlan<Evaluation>;
  /// May run on any thread, and owns all that it uses.
  using Evaluate = std::function<std::vector<Evaluation>(const TableModel&)>;

  RoundPlans(const Rules& rules, std::size_t most_bytes, int price, Evaluate evaluate)
      : disclosure_{rules.disclosure},
        cache_{std::make_shared<PlanCache<TableModel, Plan>>(
            PlanLimits{most_bytes, 16}, first_tables(rules),
            [price, evaluate = std::move(evaluate)](const TableModel& table) {
              return [=] { return Plan{evaluate(table), table.key(), {price}}; };
            })} {}

  /// Until the plan for `table` is ready, that for unknown opponents. Null if there is none yet.
  const std::shared_ptr<const Plan>& plan_for(const TableModel& table) const {
    if (const auto& plan = cache_->find(table.typical())) return plan;
    return cache_->find(unknown_table(table.players, table.turn));
  }

  void end_round() const { cache_->end_round(); }
  std::unique_ptr<BackgroundTask> next_task() const { return cache_->next_task(); }

 private:
  TableModel unknown_table(int players, int turn) const {
    return TableModel::of_unknown_opponents(players, turn, disclosure_).typical();
  }

  std::vector<TableModel> first_tables(const Rules& rules) const {
    constexpr int small_table = 4;
    std::vector<TableModel> tables;
    for (int players = min_players; players <= rules.players; ++players) {
      if (players > small_table && players < rules.players) continue;
      for (int turn = 0; turn < std::min(players, offset_count); ++turn) {
        tables.push_back(unknown_table(players, turn));
      }
    }
    return tables;
  }

  Disclosure disclosure_;
  std::shared_ptr<PlanCache<TableModel, Plan>> cache_;
};

}  // namespace ghost::champion
