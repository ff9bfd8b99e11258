// Caches the plans that are in use, and creates background tasks to compute the missing ones.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "engine/player/strategy.hpp"

namespace ghost::champion {

struct PlanLimits {
  std::size_t most_bytes;
  std::size_t fewest_plans;  // these are kept whatever their size
};

struct PlanTerms {
  /// In rounds, of which each earns one credit. So planning takes little of the time, however often
  /// opponents change.
  int price = 0;
  /// For a plan that goes stale as more is learned: the most rounds until it is made again.
  std::optional<std::uint64_t> longest_lifetime{};
};

/// A Request has a `key()`. A Plan has a size in `bytes()`, and its `terms`.
template <class Request, class Plan>
class PlanCache : public std::enable_shared_from_this<PlanCache<Request, Plan>> {
 public:
  using SharedPlan = std::shared_ptr<const Plan>;
  /// May run on any thread, and owns all that it uses.
  using Job = std::function<Plan()>;
  using MakeJob = std::function<Job(const Request&)>;

  /// The plans for `first` are made without being asked for.
  PlanCache(PlanLimits limits, std::vector<Request> first, MakeJob make_job)
      : limits_{limits}, first_{std::move(first)}, make_job_{std::move(make_job)} {}

  /// Null until a later task has made the plan. Never allocates.
  const SharedPlan& find(const Request& request) {
    static const SharedPlan none;
    const auto found = plans_.find(request.key());
    if (found == plans_.end()) {
      wanted_ = request;
      return none;
    }
    StoredPlan& stored = found->second;
    stored.last_used = rounds_;
    if (rounds_ >= stored.stale_from) wanted_ = request;
    return stored.plan;
  }

  void end_round() {
    ++rounds_;
    credit_ = std::min(credit_ + 1, most_credit);
  }

  std::unique_ptr<BackgroundTask> next_task() {
    if (!first_.empty()) {
      wanted_ = first_.back();
      first_.pop_back();
    } else if (!wanted_ || credit_ <= 0) {
      return nullptr;
    }
    const Request request = *std::exchange(wanted_, {});
    return std::make_unique<PlanningTask>(this->shared_from_this(), request.key(),
                                          make_job_(request));
  }

 private:
  /// In rounds. Less is learned from each round, so each new plan for a request lasts a fifth
  /// longer.
  static constexpr std::uint64_t first_lifetime = 32;
  static constexpr int most_credit = 2'000'000;

  struct StoredPlan {
    SharedPlan plan;
    std::uint64_t stale_from = 0;
    std::uint64_t last_used = 0;
    std::uint64_t lifetime = 0;
  };

  class PlanningTask final : public BackgroundTask {
   public:
    PlanningTask(std::shared_ptr<PlanCache> cache, std::uint64_t key, Job job)
        : cache_{std::move(cache)}, key_{key}, job_{std::move(job)} {}

    void work() override { plan_ = std::make_shared<const Plan>(std::exchange(job_, {})()); }
    void conclude() override { cache_->store(key_, std::move(plan_)); }

   private:
    std::shared_ptr<PlanCache> cache_;
    std::uint64_t key_;
    Job job_;
    SharedPlan plan_;
  };

  static std::size_t bytes_of(const StoredPlan& stored) {
    return stored.plan ? sizeof(StoredPlan) + stored.plan->bytes() : 0;
  }

  void store(std::uint64_t key, SharedPlan plan) {
    if (wanted_ && wanted_->key() == key) wanted_.reset();
    StoredPlan& stored = plans_[key];
    bytes_ -= bytes_of(stored);
    const auto [price, longest] = plan->terms;
    const std::uint64_t lifetime =
        std::min(std::max(first_lifetime, stored.lifetime * 6 / 5), longest.value_or(0));
    stored = {std::move(plan), longest ? rounds_ + lifetime : UINT64_MAX, rounds_ + 1, lifetime};
    credit_ -= price;
    bytes_ += bytes_of(stored);
    while (plans_.size() > limits_.fewest_plans && bytes_ > limits_.most_bytes) {
      const auto oldest = std::ranges::min_element(
          plans_, {}, [](const auto& entry) { return entry.second.last_used; });
      bytes_ -= bytes_of(oldest->second);
      plans_.erase(oldest);
    }
  }

  PlanLimits limits_;
  std::vector<Request> first_;
  MakeJob make_job_;
  std::unordered_map<std::uint64_t, StoredPlan> plans_;
  std::size_t bytes_ = 0;
  std::optional<Request> wanted_;
  std::uint64_t rounds_ = 0;
  int credit_ = most_credit;
};

}  // namespace ghost::champion
