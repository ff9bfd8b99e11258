// Caches the plans that are in use, and creates background tasks to compute the missing ones.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>

#include "engine/player/strategy.hpp"
#include "engine/strategy/champion/planning/table_model.hpp"

namespace ghost::champion {

struct PlanLimits {
  std::size_t most_bytes;
  /// Rate-limits planning, so that it takes little of the time however often opponents change.
  int rounds_per_plan;
};

/// A Plan is made for one TableModel, and is a vector.
template <class Plan>
class PlanCache : public std::enable_shared_from_this<PlanCache<Plan>> {
 public:
  using SharedPlan = std::shared_ptr<const Plan>;
  using MakePlan = std::function<Plan(const TableModel&)>;

  /// `make` may run on any thread, and owns all that it uses.
  PlanCache(const Rules& rules, PlanLimits limits, MakePlan make)
      : make_{std::move(make)}, limits_{limits}, disclosure_{rules.disclosure} {
    constexpr int small_table = 4;
    for (int players = min_players; players <= rules.players; ++players) {
      if (players > small_table && players < rules.players) continue;
      for (int turn = 0; turn < std::min(players, offset_count); ++turn) {
        first_plans_.push_back(unknown_table(players, turn));
      }
    }
  }

  /// Until the plan for `table` is ready, that for unknown opponents. Null if there is none yet.
  const SharedPlan& plan_for(const TableModel& table) {
    if (const SharedPlan& plan = fetch(table.typical())) return plan;
    return fetch(unknown_table(table.players, table.turn));
  }

  void end_round() {
    ++rounds_;
    credit_ = std::min(credit_ + 1, most_credit());
  }

  std::unique_ptr<BackgroundTask> next_task() {
    if (!first_plans_.empty()) {
      wanted_ = first_plans_.back();
      first_plans_.pop_back();
    } else if (wanted_ && credit_ >= limits_.rounds_per_plan) {
      credit_ -= limits_.rounds_per_plan;
    } else {
      return nullptr;
    }
    return std::make_unique<PlanningTask>(this->shared_from_this(), *std::exchange(wanted_, {}));
  }

 private:
  static constexpr std::size_t fewest_plans = 16;

  struct StoredPlan {
    SharedPlan plan;
    std::uint64_t last_used = 0;
  };

  class PlanningTask final : public BackgroundTask {
   public:
    PlanningTask(std::shared_ptr<PlanCache> cache, const TableModel& table)
        : cache_{std::move(cache)}, table_{table} {}

    void work() override { plan_ = std::make_shared<const Plan>(cache_->make_(table_)); }
    void conclude() override { cache_->store(table_, std::move(plan_)); }

   private:
    std::shared_ptr<PlanCache> cache_;
    TableModel table_;
    SharedPlan plan_;
  };

  int most_credit() const { return 100 * limits_.rounds_per_plan; }

  TableModel unknown_table(int players, int turn) const {
    return TableModel::of_unknown_opponents(players, turn, disclosure_).typical();
  }

  const SharedPlan& fetch(const TableModel& table) {
    static const SharedPlan none;
    const auto found = plans_.find(table.play_key());
    if (found == plans_.end()) {
      wanted_ = table;
      return none;
    }
    found->second.last_used = rounds_;
    return found->second.plan;
  }

  void store(const TableModel& table, SharedPlan plan) {
    if (wanted_ && wanted_->play_key() == table.play_key()) wanted_.reset();
    const std::size_t bytes = sizeof(StoredPlan) + std::span{*plan}.size_bytes();
    if (plans_.size() >= fewest_plans && plans_.size() * bytes >= limits_.most_bytes) {
      plans_.erase(std::ranges::min_element(
          plans_, {}, [](const auto& stored) { return stored.second.last_used; }));
    }
    plans_[table.play_key()] = {std::move(plan), rounds_};
  }

  MakePlan make_;
  PlanLimits limits_;
  Disclosure disclosure_;
  std::unordered_map<std::uint64_t, StoredPlan> plans_;
  std::vector<TableModel> first_plans_;
  std::optional<TableModel> wanted_;
  std::uint64_t rounds_ = 0;
  int credit_ = most_credit();
};

}  // namespace ghost::champion
