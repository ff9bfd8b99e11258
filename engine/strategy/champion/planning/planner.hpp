// Keeps the plans that are in use, and has the missing ones made by studies.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <unordered_map>

#include "engine/strategy/champion/planning/lookahead.hpp"
#include "engine/strategy/strategy.hpp"

namespace ghost::champion {

template <class Outlook>
class Planner : public std::enable_shared_from_this<Planner<Outlook>> {
 public:
  explicit Planner(std::shared_ptr<const Groundwork> groundwork)
      : groundwork_{std::move(groundwork)} {
    const Rules& rules = groundwork_->rules();
    constexpr int small_table = 4;
    for (int players = min_players; players <= rules.players; ++players) {
      if (players > small_table && players < rules.players) continue;
      for (int turn = 0; turn < std::min(players, lane_count); ++turn) {
        first_plans_.push_back(Lineup::strangers(players, turn, rules.disclosure).typical());
      }
    }
  }

  const Groundwork& groundwork() const { return *groundwork_; }

  /// Never allocates. Until the plan for `lineup` is made, the one for strangers stands in.
  Lookahead<Outlook> look_ahead(const MatchTrie& words, const Lineup& lineup,
                                const Memory& memory) {
    const bool needs_notes = !groundwork_->is_open() || !lineup.is_predictable();
    return {Scene{*groundwork_, words, lineup, needs_notes ? &memory : nullptr}, plan_for(lineup),
            needs_notes ? &book_ : nullptr};
  }

  /// Null if there is none yet.
  const Plan<Outlook>* plan_for(const Lineup& lineup) {
    if (const Plan<Outlook>* plan = fetch(lineup.typical())) return plan;
    return fetch(
        Lineup::strangers(lineup.players, lineup.turn, groundwork_->rules().disclosure).typical());
  }

  void end_round() {
    ++rounds_;
    credit_ = std::min(credit_ + 1, most_credit);
    book_.make_room();
  }

  std::unique_ptr<Study> next_study() {
    if (!first_plans_.empty()) {
      wanted_ = first_plans_.back();
      first_plans_.pop_back();
    } else if (wanted_ && credit_ >= rounds_per_plan) {
      credit_ -= rounds_per_plan;
    } else {
      return nullptr;
    }
    return std::make_unique<Planning>(this->shared_from_this(), *std::exchange(wanted_, {}));
  }

 private:
  static constexpr std::size_t most_plan_bytes = std::size_t{24} << 20;
  static constexpr std::size_t fewest_plans = 16;
  /// However the tables change, planning takes only a small part of the time in the long run.
  static constexpr int rounds_per_plan = 10'000;
  static constexpr int most_credit = 100 * rounds_per_plan;

  struct Shelved {
    Plan<Outlook> plan;
    std::uint64_t last_used = 0;
  };

  class Planning final : public Study {
   public:
    Planning(std::shared_ptr<Planner> planner, const Lineup& lineup)
        : planner_{std::move(planner)}, lineup_{lineup} {}

    void work() override { plan_ = Lookahead<Outlook>::make_plan(planner_->groundwork(), lineup_); }
    void conclude() override { planner_->shelve(lineup_, std::move(plan_)); }

   private:
    std::shared_ptr<Planner> planner_;
    Lineup lineup_;
    Plan<Outlook> plan_;
  };

  const Plan<Outlook>* fetch(const Lineup& lineup) {
    const auto found = shelf_.find(lineup.play_key());
    if (found == shelf_.end()) {
      wanted_ = lineup;
      return nullptr;
    }
    found->second.last_used = rounds_;
    return &found->second.plan;
  }

  void shelve(const Lineup& lineup, Plan<Outlook> plan) {
    if (wanted_ && wanted_->play_key() == lineup.play_key()) wanted_.reset();
    if (shelf_.size() >= fewest_plans &&
        shelf_.size() * (sizeof(Shelved) + plan.size() * sizeof(Outlook)) >= most_plan_bytes) {
      shelf_.erase(std::ranges::min_element(
          shelf_, {}, [](const auto& shelved) { return shelved.second.last_used; }));
    }
    shelf_[lineup.play_key()] = {std::move(plan), rounds_};
  }

  std::shared_ptr<const Groundwork> groundwork_;
  std::unordered_map<std::uint64_t, Shelved> shelf_;
  Book<Outlook> book_{1U << 16};
  std::vector<Lineup> first_plans_;
  std::optional<Lineup> wanted_;
  std::uint64_t rounds_ = 0;
  int credit_ = most_credit;
};

}  // namespace ghost::champion
