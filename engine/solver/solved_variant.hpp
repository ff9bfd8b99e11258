// All that has been worked out about one variant on one dictionary, shared by matches and threads.
#pragma once

#include <memory>

#include "engine/solver/changed_words.hpp"
#include "engine/solver/fragment_graph.hpp"
#include "engine/solver/move_tally.hpp"
#include "engine/solver/outcome.hpp"
#include "engine/solver/shared_cache.hpp"
#include "engine/solver/word_index.hpp"

namespace ghost {

class SolvedVariant {
 public:
  using Tally = std::shared_ptr<const std::vector<MoveCounts>>;

  /// It lives as long as the dictionary.
  static const SolvedVariant& of(const Dictionary& dictionary, const Variant& variant);

  SolvedVariant(const Dictionary& dictionary, const Variant& variant)
      : dictionary_{&dictionary}, variant_{variant} {}

  const Dictionary& dictionary() const { return *dictionary_; }
  const Variant& variant() const { return variant_; }
  const WordIndex& index() const;
  /// Null if the variant has none, or if it would be too large.
  const FragmentGraph* build_graph() const;
  /// Null also until `build_graph` has returned.
  const FragmentGraph* graph() const { return built_graph_; }

  /// By sequence, players, turn, and the changed words that matter there.
  SharedCache<Outcome>& outcomes() const { return outcomes_; }
  /// The counts of the dictionary's words at the sequences with the most words. The empty
  /// sequence stands for all short ones, if they are counted together.
  SharedCache<Tally>& tallies() const { return tallies_; }
  /// Matches that have no changes beyond the same overlay share one.
  std::shared_ptr<const ChangedWords> changes_of(const MatchTrie& words) const;

 private:
  const Dictionary* dictionary_;
  Variant variant_;
  Lazy<std::unique_ptr<WordIndex>> index_;
  Lazy<std::unique_ptr<FragmentGraph>> graph_;
  mutable std::atomic<const FragmentGraph*> built_graph_ = nullptr;
  mutable SharedCache<Outcome> outcomes_{std::size_t{128} << 20};
  mutable SharedCache<Tally> tallies_{std::size_t{32} << 20};
  mutable SharedCache<std::shared_ptr<const ChangedWords>> overlays_{std::size_t{4} << 20};
};

}  // namespace ghost
