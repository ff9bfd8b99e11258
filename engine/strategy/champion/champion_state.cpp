#include "engine/strategy/champion/champion_state.hpp"

#include "engine/strategy/champion/learning/learning.hpp"

namespace ghost::champion {
namespace {

std::unique_ptr<Policy> make_policy(const std::shared_ptr<const GameTables>& tables,
                                    SharedMemory& shared) {
  if (!tables->moves_are_letters()) return make_variant_policy(tables, shared);
  return tables->is_open() ? make_open_policy(tables, shared) : make_private_policy(tables, shared);
}

}  // namespace

/// Keeps the state alive for another task, and concludes that task with the memory locked.
class ChampionState::LockingTask final : public BackgroundTask {
 public:
  LockingTask(std::shared_ptr<ChampionState> state, std::unique_ptr<BackgroundTask> task)
      : state_{std::move(state)}, task_{std::move(task)} {}

  void work() override { task_->work(); }
  void conclude() override {
    const std::scoped_lock lock{state_->shared_->mutex};
    task_->conclude();
  }

 private:
  std::shared_ptr<ChampionState> state_;
  std::unique_ptr<BackgroundTask> task_;
};

ChampionState::ChampionState(const std::shared_ptr<const GameTables>& tables,
                             std::shared_ptr<SharedMemory> shared)
    : tables_{tables},
      shared_{std::move(shared)},
      policy_{make_policy(tables, *shared_)},
      planner_{tables, shared_->memory} {}

Move ChampionState::move(const MatchView& view, const Seating& seating) {
  const MatchTrie& words = view.words();
  const bool has_choice = !tables_->moves_are_letters() || words.letters(words.cursor()).size() > 1;
  if (planner_.applies_to(view) && has_choice) {
    std::unique_lock lock{shared_->mutex};
    const auto planned = planner_.round_of(view, seating);
    lock.unlock();
    const auto move = planned && planned->suits_the_table ? planned->move(view) : std::nullopt;
    if (move) return *move;
  }
  return policy_->move(view, seating.opponents);
}

void ChampionState::learn(const MatchView& view, const Seating& seating, const Verdict& verdict) {
  const Opponents opponents = seating.opponents;
  Memory& memory = shared_->memory;
  std::unique_lock lock{shared_->mutex};
  if (should_observe(view, opponents)) {
    std::optional<PlannedRound> planned;
    if (planner_.applies_to(view)) planned = planner_.round_of(view, seating);
    lock.unlock();
    const ObservedRound observed{*tables_, view, planned ? &*planned : nullptr};
    lock.lock();
    learn_opponents(memory, *tables_, observed, view.seat(), opponents, verdict);
  }
  if (!tables_->is_open()) remember_rulings(memory, *tables_, view, verdict);
  if (planner_.is_solvable()) {
    const Scoreboard after = view.scoreboard().after_loss(verdict.loser);
    if (after.finished()) learn_result(memory, after, view.seat(), opponents);
  }
  planner_.end_round(view, seating, verdict.loser);
  policy_->end_round(view, opponents, verdict);
}

std::unique_ptr<BackgroundTask> ChampionState::next_task() {
  const std::scoped_lock lock{shared_->mutex};
  std::unique_ptr<BackgroundTask> task = policy_->next_task();
  if (!task) task = planner_.next_task();
  return task ? std::make_unique<LockingTask>(shared_from_this(), std::move(task)) : nullptr;
}

/// Learning from a round costs more than playing it, so well-known opponents are only sampled.
bool ChampionState::should_observe(const MatchView& view, Opponents opponents) {
  constexpr double share_observed = 1.0 / 16;
  const auto is_settled = [&](Seat seat) {
    if (seat == view.seat()) return true;
    const Profile* profile = shared_->memory.find_profile(opponents[index(seat)], Disclosure::open);
    return profile != nullptr && profile->is_settled() &&
           (!planner_.applies_to(view) || profile->is_rationality_settled());
  };
  return !tables_->is_open() || sampling_.chance(share_observed) ||
         !std::ranges::all_of(view.round().seats, is_settled);
}

}  // namespace ghost::champion
