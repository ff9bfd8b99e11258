// Evaluates any sequence in bounded time: from a plan, from the cache, or by a limited search.
#pragma once

#include <vector>

#include "engine/strategy/champion/planning/round_plans.hpp"
#include "engine/strategy/champion/planning/search_context.hpp"

namespace ghost::champion {

/// An evaluation that also uses the move histories of the actual opponents.
template <class Evaluation>
struct CachedEvaluation {
  std::uint64_t version = 0;  // a hash of all that it was worked out from
  Evaluation evaluation;
};

template <class Evaluation>
using EvaluationCache = BoundedCache<CachedEvaluation<Evaluation>>;

/// `Evaluation::solve(lookahead, node)` works out one evaluation from those that follow it, and
/// `Evaluation::guess(context, node)` gives a rough one at once.
template <class Evaluation>
class Lookahead {
 public:
  /// `plan` has an evaluation for each Slot, and may be null. So may `cache`, for a context with no
  /// memory.
  Lookahead(const SearchContext& context, const RoundPlan<Evaluation>* plan,
            EvaluationCache<Evaluation>* cache)
      : context_{context}, plan_{plan}, cache_{cache} {
    if (cache == nullptr) return;
    seating_ = context.table().seating_key();
    version_ = mix(context.table().key(), plan != nullptr ? plan->key : 0);
  }

  static std::vector<Evaluation> evaluate_slots(const GameTables& tables, const TableModel& table) {
    const MatchTrie words{tables.dictionary(), table.players};
    RoundPlan<Evaluation> plan{std::vector<Evaluation>(tables.slot_count())};
    Lookahead lookahead{SearchContext{tables, words, table, nullptr}, &plan, nullptr};
    lookahead.fill(plan, lookahead.context_.root());
    return std::move(plan.evaluations);
  }

  const SearchContext& context() const { return context_; }

  Evaluation evaluation(const SearchNode& node) {
    // All matches share the cache, so it covers house words, but not a match's own changes.
    if (context_.words().is_changed(node.at)) {
      if (cache_ == nullptr || context_.words().has_own_change(node.at))
        return budget_left_ > 0 ? recompute(node) : planned(node);
      return cached(node, mix(context_.words().overlay_key(), node.at.node));
    }
    if (node.seen_sequence == nullptr) return planned(node);
    return cached(node, static_cast<std::uint64_t>(node.key));
  }

 private:
  /// How many sequences one decision may recompute. The rest wait for later decisions.
  static constexpr int budget = 200;
  /// An evaluation that recomputes fewer sequences than this is not worth caching.
  static constexpr int least_work_to_cache = 3;

  /// Past the planned length, a sequence that starts more words than this gets a rough evaluation.
  static constexpr std::uint32_t few_words = 1;

  Evaluation recompute(const SearchNode& node) {
    --budget_left_;
    return Evaluation::solve(*this, node);
  }

  Evaluation planned(const SearchNode& node) {
    const Slot slot = context_.tables().slot(node.planned);
    if (slot != no_slot && plan_ != nullptr) return plan_->evaluations[slot];
    const bool is_quick = slot == no_slot && node.seen_sequence == nullptr &&
                          !context_.words().is_changed(node.at) &&
                          (node.at.length <= context_.tables().planned_length() ||
                           context_.words().listed_words(node.at) <= few_words);
    return is_quick ? Evaluation::solve(*this, node) : Evaluation::guess(context_, node);
  }

  Evaluation cached(const SearchNode& node, std::uint64_t node_key) {
    const std::uint64_t key = mix(node_key, seating_);
    const std::uint64_t version =
        node.seen_sequence != nullptr ? version_ + node.seen_sequence->revision : ~version_;
    const CachedEvaluation<Evaluation>* entry = cache_->find(key);
    if (entry != nullptr && (entry->version == version || budget_left_ <= 0))
      return entry->evaluation;
    if (budget_left_ <= 0) return planned(node);

    const int budget_before = budget_left_;
    const Evaluation evaluation = recompute(node);
    if (budget_left_ > 0 && budget_before - budget_left_ >= least_work_to_cache) {
      cache_->obtain(key) = {version, evaluation};
    }
    return evaluation;
  }

  void fill(RoundPlan<Evaluation>& plan, const SearchNode& node) {
    const Slot slot = context_.tables().slot(node.planned);
    if (slot == no_slot) return;
    for (const char letter : context_.tables().trie().letters(node.planned)) {
      fill(plan, context_.step(node, letter));
    }
    plan.evaluations[slot] = Evaluation::solve(*this, node);
  }

  SearchContext context_;
  const RoundPlan<Evaluation>* plan_;
  EvaluationCache<Evaluation>* cache_;
  std::uint64_t seating_ = 0;
  std::uint64_t version_ = 0;
  int budget_left_ = budget;
};

}  // namespace ghost::champion
