// Looks ahead in plain GHOST, with the plan that suits a table.
#pragma once

#include <memory>

#include "engine/strategy/champion/planning/lookahead.hpp"
#include "engine/strategy/champion/planning/worth_of_losers.hpp"

namespace ghost::champion {

template <class Evaluation>
class Planner {
 public:
  explicit Planner(std::shared_ptr<const GameTables> tables)
      : tables_{std::move(tables)},
        plans_{tables_->rules(), 24 << 20, 10'000, [shared = tables_](const TableModel& table) {
                 return Lookahead<Evaluation>::evaluate_slots(*shared, table);
               }} {}

  const GameTables& tables() const { return *tables_; }

  /// Never allocates. Until the plan for `table` is ready, it uses the plan for unknown opponents.
  Lookahead<Evaluation> look_ahead(const MatchTrie& words, const TableModel& table,
                                   const Memory& memory) {
    const bool needs_histories = !tables_->is_open() || !table.is_predictable();
    const bool needs_cache = needs_histories || words.is_changed(words.root());
    return {SearchContext{*tables_, words, table, needs_histories ? &memory : nullptr},
            plans_.plan_for(table).get(), needs_cache ? &cache_ : nullptr};
  }

  /// How much each player's loss of this round helps us. The plans forecast the next round.
  PerPlayer worth_of_losers(const MatchView& view, const TableModel& table) {
    return champion::worth_of_losers(view, [&](int turn) {
      TableModel next_round = table;
      next_round.turn = turn;
      const auto& plan = plans_.plan_for(next_round);
      return plan && !plan->evaluations.empty() ? &plan->evaluations.front().losers : nullptr;
    });
  }

  void end_round() {
    plans_.end_round();
    cache_.make_room();
  }

  std::unique_ptr<BackgroundTask> next_task() { return plans_.next_task(); }

 private:
  std::shared_ptr<const GameTables> tables_;
  RoundPlans<Evaluation> plans_;
  EvaluationCache<Evaluation> cache_{1U << 16};
};

}  // namespace ghost::champion
